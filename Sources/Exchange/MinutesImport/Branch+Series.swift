import Outline

// Makes of several meetings' minutes what running those meetings in sprig would have made.
extension Branch {
    /// What the titles of one series have in common: their words, without numbers, months and words for a meeting.
    package static func seriesName(of meeting: Item) -> [String] {
        Lexicon.words(in: meeting.title).filter { word in
            Lexicon.all.allSatisfy {
                $0.terms(among: [word]).isDisjoint(with: [.meeting, .draft, .months, .weekdays, .dayLink, .small])
            }
        }
    }

    /// Links the meetings that have the same name, by day. An action that a later one repeats becomes one task, which
    /// is carried there.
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
        let followed = Set(compactMap { $0.element.follows })
        let meetings = indices.filter { self[$0].element.kind.isMeeting && followed.contains(self[$0].element.uid) }
        let counts = meetings.map { members(ofMeetingAt: $0).count { self[$0].element.isOpenTask } }
        let days = zip(meetings, counts).compactMap { $1 > 0 ? self[$0].element.date : nil }
        return days.max().map { (counts.reduce(0, +), $0) }
    }

    private func members(ofMeetingAt index: Int) -> Range<Int> {
        index + 1..<(self[(index + 1)...].firstIndex { $0.depth <= self[index].depth } ?? endIndex)
    }

    private mutating func uid(at index: Int) -> String {
        if self[index].element.uid.isEmpty { self[index].element.uid = UID.random() }
        return self[index].element.uid
    }

    private mutating func carryRepeats(through meetings: [(index: Int, day: Day)]) {
        // An action's history is the places that it has had, of which the last is the task itself.
        var histories: [[Int]] = []
        var historiesByGist: [[String]: [Int]] = [:]
        for meeting in meetings {
            let members = members(ofMeetingAt: meeting.index)
            for index in members where self[index].element.isLiveTask {
                let item = self[index].element
                let gist = item.gist(in: .english)
                let known = historiesByGist[gist]?.suffix(20).last { history in
                    guard let last = histories[history].last, !members.contains(last),
                        case let earlier = self[last].element
                    else { return false }
                    return earlier.mayHaveSameOwners(as: item) && (earlier.status == .open || item.isClosed)
                }
                guard let known, !gist.isEmpty, let last = histories[known].last else {
                    historiesByGist[gist, default: []].append(histories.count)
                    histories.append([index])
                    continue
                }
                guard self[last].element.status == .open else {
                    // It was finished before, and is only listed again.
                    self[index].element.repeats = uid(at: last)
                    continue
                }
                self[index].element.take(over: self[last].element, on: meeting.day)
                histories[known].append(index)
            }
        }
        for history in histories where history.count > 1 {
            let live = uid(at: history[history.count - 1])
            for index in history.dropLast() {
                self[index].element.status = .carried
                self[index].element.carriedTo = live
            }
        }
    }
}

extension Item {
    /// Makes this action continue the same one from an earlier meeting.
    fileprivate mutating func take(over earlier: Item, on day: Day) {
        self.carries = earlier.carries + 1
        due = due ?? earlier.due
        if owners.isEmpty { title += earlier.owners.map { " @" + $0 }.joined() }
        if isClosed { closed = closed ?? day }
    }
}
