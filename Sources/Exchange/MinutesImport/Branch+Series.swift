import Outline

// Makes of several meetings' minutes what running those meetings in sprig would have made.
extension Branch {
    /// What the titles of one series have in common: their words, without numbers, months and words for a meeting.
    package static func seriesName(of meeting: Item) -> [String] {
        Lexicon.words(in: meeting.title).filter { word in
            word != "notes"
                && Lexicon.all.allSatisfy {
                    $0.terms(among: [word]).isDisjoint(with: [.meeting, .months, .weekdays, .dayLink, .small])
                }
        }
    }

    /// Links the meetings that have the same name, by day. An action that a later one repeats becomes one task, which is carried there.
    package mutating func makeSeries(by name: (Item) -> [String]) {
        let meetings = indices.compactMap { index in
            self[index].element.kind.isMeeting ? self[index].element.date.map { (index: index, day: $0) } : nil
        }
        for series in Dictionary(grouping: meetings, by: { name(self[$0.index].element) }).values where series.count > 1
        {
            let ordered = series.sorted { $0.day < $1.day }
            for (earlier, later) in zip(ordered, ordered.dropFirst()) {
                self[later.index].element.follows = uid(at: earlier.index)
            }
            carryRepeats(through: ordered)
        }
    }

    /// The open actions that were left in a meeting that another follows, with the day of the last such meeting.
    package var oldActions: (count: Int, lastDay: Day)? {
        let followed = Set(compactMap(\.element.follows))
        let old = indices.filter { self[$0].element.kind.isMeeting && followed.contains(self[$0].element.uid) }.map {
            meeting in
            (
                count: members(ofMeetingAt: meeting).count { self[$0].element.isOpenTask },
                day: self[meeting].element.date
            )
        }
        return old.filter { $0.count > 0 }.compactMap(\.day).max().map { (old.reduce(0) { $0 + $1.count }, $0) }
    }

    private func members(ofMeetingAt index: Int) -> Range<Int> {
        index + 1..<(self[(index + 1)...].firstIndex { $0.depth <= self[index].depth } ?? endIndex)
    }

    private mutating func uid(at index: Int) -> String {
        if self[index].element.uid.isEmpty { self[index].element.uid = UID.random() }
        return self[index].element.uid
    }

    private mutating func carryRepeats(through meetings: [(index: Int, day: Day)]) {
        // Each life is the places that one action has had, of which the last is the task itself.
        var lives: [[Int]] = []
        var livesByGist: [[String]: [Int]] = [:]
        for meeting in meetings {
            let members = members(ofMeetingAt: meeting.index)
            for index in members where self[index].element.isLiveTask {
                let item = self[index].element
                let gist = item.gist(in: .english)
                let known = livesByGist[gist]?.suffix(20).last { life in
                    guard let last = lives[life].last, !members.contains(last), case let earlier = self[last].element
                    else { return false }
                    return earlier.mayHaveSameOwners(as: item) && (earlier.status == .open || item.isClosed)
                }
                guard let known, !gist.isEmpty, let last = lives[known].last else {
                    livesByGist[gist, default: []].append(lives.count)
                    lives.append([index])
                    continue
                }
                guard self[last].element.status == .open else {
                    // It was finished before, and is only listed again.
                    self[index].element.repeats = uid(at: last)
                    continue
                }
                self[index].element.take(over: self[last].element, on: meeting.day)
                lives[known].append(index)
            }
        }
        for life in lives where life.count > 1 {
            let live = uid(at: life[life.count - 1])
            for index in life.dropLast() {
                self[index].element.status = .carried
                self[index].element.carriedTo = live
            }
        }
    }
}

extension Item {
    /// Goes on from the same action in an earlier meeting.
    fileprivate mutating func take(over earlier: Item, on day: Day) {
        self.carries = earlier.carries + 1
        due = due ?? earlier.due
        if owners.isEmpty { title += earlier.owners.map { " @" + $0 }.joined() }
        if isClosed { closed = closed ?? day }
    }
}
