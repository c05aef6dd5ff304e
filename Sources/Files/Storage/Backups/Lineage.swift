import Outline

/// Works out from the save log and the backups which earlier versions a file has grown from.
package struct Lineage {
    /// The versions that an outline is nearest to, by their places in the log.
    package struct Match {
        package let distance: Int
        /// The newest and the oldest of those that are equally near.
        package let newest: Int
        fileprivate(set) var oldest: Int
    }

    package let entries: [SaveLog.Entry]
    private let backups: Backups

    /// Reads the log of the file that has `stamp`. A log that does not lead up to that file says nothing about it.
    package init(of backups: Backups, endingWith stamp: FileStamp?) {
        let entries = backups.log.entries
        self.backups = backups
        self.entries = entries.last?.stamp == stamp ? entries : []
    }

    /// The outline in a backup, or nil if that is gone or damaged.
    package func outline(in backup: String) -> Outline? { try? OutlineFile.read(backups.path(of: backup)) }

    /// The last place that a backup has in the log, before `end`.
    package func index(of backup: String, before end: Int) -> Int? { entries[..<end].lastIndex { $0.backup == backup } }

    /// Compares an outline with the versions at some places in the log, which come newest first.
    package func match(_ descendant: Descendant, among indexes: some Sequence<Int>) -> Match? {
        var best: Match?
        var lastRead: String?
        for index in indexes where entries[index].backup != lastRead {
            lastRead = entries[index].backup
            guard let distance = outline(in: entries[index].backup).flatMap(descendant.distance) else {
                continue
            }
            if distance < best?.distance ?? .max { best = Match(distance: distance, newest: index, oldest: index) }
            if distance == best?.distance { best?.oldest = index }
            if distance == 0 { break }
        }
        return best
    }

    /// What this file and a copy of it both grew from.
    ///
    /// `start` is the copy before the changes that sprig is known to have made to it. With that, a change in the copy is
    /// not taken for a sign that the copy is older than it is.
    func base(sharedWith copy: Outline, whichStartedAs start: Outline?) throws -> MergeBase {
        let ancestors = ancestors
        guard let match = source(of: Descendant(start ?? copy), among: ancestors),
            let origin = outline(in: entries[match.oldest].backup)
        else { return MergeBase(for: copy, from: Outline(), isSure: false) }
        // Git or another program may have gone through versions after it that were never saved here.
        let next = entries.first { $0.number == entries[match.oldest].number + 1 }?.origin ?? .saved
        let isFollowedClosely = match.distance == 0 || [.saved, .merged].contains(next)
        var base = MergeBase(for: copy, from: origin, isSure: isSure(match) && isFollowedClosely)
        for index in ancestors.reversed() where index > match.oldest {
            try outline(in: entries[index].backup).map { try base.takeWhatIsShared(with: $0) }
        }
        return base
    }

    /// The file as it was when another program last put it there, if only sprig has changed it since.
    var start: Outline? {
        guard let entry = entries.last(where: \.origin.isBreak), entry.origin == .found else { return nil }
        return outline(in: entry.backup)
    }

    package var lastSyncedCommit: String? {
        entries.reversed().lazy.compactMap { if case .synced(let commit) = $0.origin { commit } else { nil } }.first
    }

    /// The backups that sprig saved on its way to a sync, oldest first. Their changes have all reached git.
    package var syncedBackups: [String] {
        var backups: [String] = []
        var pending: [String] = []
        for entry in entries {
            pending = entry.origin.isBreak ? [] : pending + [entry.backup]
            guard case .synced = entry.origin else { continue }
            backups += pending.dropLast()
            pending = []
        }
        return backups
    }

    /// The version that a copy was made from. One that has taken in the copy's own work is near it too, so a match after
    /// a merge counts only if the copy has what was here before that merge.
    private func source(of copy: Descendant, among ancestors: [Int]) -> Match? {
        guard var source = match(copy, among: ancestors) else { return nil }
        for merge in ancestors where merge <= source.oldest && source.distance > 0 && tookInOtherWork(at: merge) {
            let earlier = ancestors.filter { $0 < merge && Files.isOrdinary(backups.path(of: entries[$0].backup)) }
            guard let match = match(copy, among: earlier) else { continue }
            guard match.newest != earlier.first else { break }
            source = match
        }
        return source
    }

    private func tookInOtherWork(at index: Int) -> Bool {
        index > 0 && entries[index].origin != .saved && entries[index].number != entries[index - 1].number
    }

    /// The places in the log of the versions that the file is known to have grown from, newest first.
    private var ancestors: [Int] {
        guard let last = entries.indices.last else { return [] }
        return Array(sequence(first: last, next: parent))
    }

    private func parent(of index: Int) -> Int? {
        switch entries[index].origin {
        case .saved, .merged, .synced: return index > 0 ? index - 1 : nil
        case .new: return nil
        case .recovered(let backup): return self.index(of: backup, before: index)
        case .found:
            let match = outline(in: entries[index].backup).flatMap {
                self.match(Descendant($0), among: (0..<index).reversed())
            }
            return match.flatMap { isSure($0) ? $0.oldest : nil }
        }
    }

    /// Whether a match is certain, because no version that was thinned out or never seen could be nearer.
    private func isSure(_ match: Match) -> Bool {
        let number = entries[match.oldest].number
        let first = entries.first { $0.number == number }?.origin
        let neighbours = (first == .new ? [] : [number - 1]) + (number == entries.last?.number ? [] : [number + 1])
        return match.distance == 0
            || neighbours.allSatisfy { number in
                entries.contains { $0.number == number && Files.isOrdinary(backups.path(of: $0.backup)) }
            }
    }
}
