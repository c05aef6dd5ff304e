import Outline

/// Turns the outline of an older file into today's, by storing what earlier releases worked out each time.
///
/// It depends on nothing but the file, so two clones that migrate separately agree.
struct Migration {
    /// The version that every save writes.
    static let currentVersion: Int = 4
    /// The keys that each version was the first to have. In an older file they are the user's own.
    private static let newKeys: [Int: Set<String>] = [
        2: ["present", "absent", "private", "start", "needs", "mirrors"],
        3: ["expected", "at", "length", "to", "event", "planned", "saidIn"],
        4: ["occurrenceOf", "copiedFrom", "wordsFrom", "conflict", "agreed", "people", "roles", "calendar"],
    ]

    /// The keys that sprig has a meaning for today, but had none for in the file.
    let laterKeys: Set<String>
    private var renamedKeys: [String: String] = [:]

    /// It is nil for a file of the current version.
    init?(from version: Int) throws {
        guard version <= Self.currentVersion else {
            throw SprigError("it is in format version \(version), which needs a newer sprig")
        }
        guard version >= 1 else { throw SprigError("\"version\" cannot be \(version)") }
        guard version < Self.currentVersion else { return nil }
        laterKeys = Set(Self.newKeys.filter { $0.key > version }.values.joined())
    }

    /// What to tell the user when the outline is first saved.
    var notices: [String] {
        ["the file is now in format version \(Self.currentVersion), which needs sprig 2.0; `backups` has the old one"]
            + renamedKeys.sorted(by: <).map {
                "your own key \($0.quoted) is now \($1.quoted), since sprig has a meaning for it"
            }
    }

    /// Does what needs only the item itself, as it is read.
    mutating func upgrade(_ item: inout Item) {
        guard item.hasDetails else { return }
        for key in item.unknown.keys.sorted() where laterKeys.contains(key) {
            var name = "own-" + key
            while item.unknown[name] != nil { name = "own-" + name }
            item.unknown[name] = item.unknown.removeValue(forKey: key)
            renamedKeys[key] = name
        }
        if item.kind.isMeeting && item.present.isEmpty && item.absent.isEmpty { item.takeRollFromNote() }
        if item.kind.isMeeting { item.list(item.listedPeople) }
    }

    /// Does what needs the whole outline.
    func upgrade(_ outline: inout Outline) throws {
        outline.defersCounts = true
        try storeWhereItWasSaid(in: &outline)
        try outline.linkFinishedCopies()
        try outline.linkCopiedTopics()
        try outline.takeDisputesFromNotes()
        try keepRecordsPrivate(in: &outline)
        try outline.endCarriedMeetings()
        outline.defersCounts = false
        _ = outline.takeEdits()
    }

    /// Marks the records of private tasks. Earlier releases hid them even if only a later meeting was private.
    private func keepRecordsPrivate(in outline: inout Outline) throws {
        guard outline.mayHavePrivateItems else { return }
        let secrecy = Secrecy()
        let records = outline.descendants(of: nil) { record in
            guard let task = outline.item(uid: record.carriedTo) else { return false }
            return secrecy.hides(task.id, in: outline)
        }
        try outline.keepPrivate(records.map(\.id))
    }

    private func storeWhereItWasSaid(in outline: inout Outline) throws {
        guard outline.hasMirrors else { return }
        var claims = MirrorClaims(in: outline)
        for item in outline.descendants(of: nil, where: { $0.kind.isSaid && $0.saidIn == nil }) {
            if let meeting = claims.meeting(of: item) { try outline.update(item.id) { $0.saidIn = meeting } }
        }
    }
}
