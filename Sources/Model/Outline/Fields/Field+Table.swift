extension Field {
    /// Every field of an item, in the order that `info` shows them. To add one, add a property to `Item.Details` and a
    /// line here.
    package static let all: [Field] = [
        Field("id", .core(\.id), .count(from: 1), isAlwaysStored: true, mirroring: .own),
        Field("uid", .core(\.uid), .text, isAlwaysStored: true, mirroring: .own),
        Field(
            "title", .core(\.title), .text, isAlwaysStored: true, disputed: "title", carrying: .continues),
        // Notes stay with the meeting where they were taken.
        Field("note", .detail(\.note), .note, disputed: "note", settle: settleNote),
        Field(
            "carriedTo", .detail(\.carriedTo), .link, shown: "now", carrying: .continues, copying: .relinked,
            mirroring: .own),
        Field("repeats", .detail(\.repeats), .link, shown: "repeats", copying: .relinked, mirroring: .own),
        Field("follows", .detail(\.follows), .link, shown: "follows", copying: .relinkedOrDropped, mirroring: .own),
        Field("mirrors", .detail(\.mirrors), .link, shown: "mirrors", copying: .relinked, mirroring: .own),
        Field("saidIn", .detail(\.saidIn), .link, shown: "said in", copying: .relinkedOrDropped, mirroring: .own),
        Field(
            "occurrenceOf", .detail(\.occurrenceOf), .link, shown: "round of", copying: .relinkedOrDropped,
            mirroring: .own),
        Field("copiedFrom", .detail(\.copiedFrom), .link, shown: "from", copying: .relinkedOrDropped, mirroring: .own),
        Field("wordsFrom", .detail(\.wordsFrom), .names, mirroring: .own, settle: settleAsSets(\.wordsFrom)),
        Field("kind", .core(\.kind), .choice, typing: .withSet, shown: "kind", disputed: "kind", carrying: .continues),
        Field("status", .core(\.status), .choice, shown: "status", disputed: "status", carrying: .continues),
        Field("archived", .core(\.isArchived), .flag, mirroring: .own),
        Field(
            "private", .detail(\.isPrivate), .flag, typing: .inTitles, shown: "private", carrying: .continues),
        Field(
            "date", .detail(\.date), .day, typing: .withSet, isClearable: false, shown: "day", disputed: "day",
            whenSet: restartSeries),
        Field(
            "at", .detail(\.time), .time, typing: .withSet, shown: "at", disputed: "time",
            carrying: .continues),
        Field(
            "length", .detail(\.length), .length, typing: .withSet, shown: "length", disputed: "length",
            carrying: .continues),
        Field(
            "to", .detail(\.recipients), .addresses, typing: .withSet, shown: "to", carrying: .continues,
            settle: settleAsSets(\.recipients)),
        Field("event", .detail(\.event), .optionalText, copying: .reset),
        Field("calendar", .detail(\.calendar), .table, copying: .reset, settle: settleCalendar),
        Field("present", .detail(\.present), .names, settle: settleAsSets(\.present)),
        Field("absent", .detail(\.absent), .names, settle: settleAsSets(\.absent)),
        Field("expected", .detail(\.expected), .optionalNames, settle: settleExpected),
        Field("people", .detail(\.people), .table, settle: settleAsTables(\.people)),
        Field("roles", .detail(\.roles), .table, settle: settleAsTables(\.roles)),
        // `AgreedMerge` settles this one, since that takes the whole of each outline.
        Field("agreed", .detail(\.agreed), .agreed, copying: .reset, mirroring: .own),
        // This comes before the due day, because settling it needs the due day as each side had it.
        Field(
            "start", .detail(\.start), .day, typing: .withSet, shown: "start", disputed: "start day",
            carrying: .continuesOnTopics, settle: settleRecurring(\.start), whenSet: restartRecurrenceOnStart),
        Field(
            "due", .core(\.due), .day, typing: .inTitles, shown: "due", disputed: "due day",
            carrying: .continuesOnTopics,
            settle: settleRecurring(\.due),
            whenSet: restartRecurrenceOnDue),
        Field("pri", .detail(\.priority), .priority, typing: .inTitles, shown: "priority", disputed: "priority"),
        Field(
            "every", .detail(\.every), .period, typing: .inTitles, shown: "every", disputed: "period",
            whenSet: restartRecurrence
        ),
        Field("anchor", .detail(\.anchor), .day),
        Field("planned", .detail(\.planned), .day, shown: "planned", settle: settlePlanned),
        Field(
            "needs", .detail(\.needs), .links, typing: .withSet, shown: "needs", copying: .relinked,
            settle: settleNeeds),
        Field(
            "carries", .detail(\.carries), .times, shown: "carried", copying: .reset, mirroring: .own,
            settle: settleCarries),
        Field("created", .core(\.created), .day, shown: "created", mirroring: .own),
        Field("closed", .core(\.closed), .day, shown: "closed"),
        Field("conflict", .detail(\.conflict), .conflict, typing: .withSet, copying: .reset, settle: settleConflict),
    ]

    /// The fields that are typed as `name:value`, with those that are lifted out of titles first.
    package static let typed: [Field] =
        all.filter { $0.typing == .inTitles }
        + all.filter { $0.typing == .withSet }
    /// The fields that hold another item's uid.
    package static let links: [Field] = all.filter(\.isLink)

    /// The fields that a mirror takes from its original.
    static let mirrored: [Field] = all.filter { $0.mirroring == .shown }

    private static let byKey: [String: Field] = Dictionary(uniqueKeysWithValues: all.map { ($0.key, $0) })

    package static func withKey(_ key: String) -> Field? { byKey[key] }

    /// Makes a series go on from the day that a person has set, which postponing does not do.
    @Sendable private static func restartSeries(_ item: inout Item) {
        item.anchor = nil
        item.planned = nil
    }

    @Sendable private static func restartRecurrence(_ item: inout Item) {
        item.anchor = nil
        if item.every == nil && !item.kind.isMeeting { item.planned = nil }
        // A person's own rule takes the place of the calendar's.
        item.calendar["series"] = nil
    }

    /// Takes the later version of an event.
    @Sendable private static func settleCalendar(_ ours: inout Item, base: Item, theirs: Item) -> Bool {
        if theirs.calendarLink?.sequence ?? -1 > ours.calendarLink?.sequence ?? -1 { ours.calendar = theirs.calendar }
        return true
    }

    @Sendable private static func restartRecurrenceOnDue(_ item: inout Item) {
        if !item.kind.isMeeting { restartSeries(&item) }
    }

    @Sendable private static func restartRecurrenceOnStart(_ item: inout Item) {
        if item.due == nil { restartRecurrenceOnDue(&item) }
    }

    /// Merges the conflicts. A value that either side has set aside stays, unless the other side has settled it.
    @Sendable private static func settleConflict(_ ours: inout Item, base: Item, theirs: Item) -> Bool {
        for key in Set(ours.conflict.keys).union(theirs.conflict.keys) {
            let values = merged(ours.conflict[key] ?? [], theirs.conflict[key] ?? [], base: base.conflict[key] ?? [])
            ours.conflict[key] = values.isEmpty ? nil : values
        }
        return true
    }

    /// Takes the longer note if it only goes on from the other, since that loses nothing.
    @Sendable private static func settleNote(_ ours: inout Item, base: Item, theirs: Item) -> Bool {
        if theirs.note.hasPrefix(ours.note) { ours.note = theirs.note }
        return ours.note.hasPrefix(theirs.note)
    }

    /// Takes the day of the side that has ticked a recurring task off more often. Only ticking off sets an anchor.
    private static func settleRecurring(_ day: WritableKeyPath<Item, Day?> & Sendable) -> Settling {
        { ours, _, theirs in
            guard ours.every != nil, ours.every == theirs.every, let own = ours[keyPath: day],
                let other = theirs[keyPath: day]
            else { return false }
            let earlier = own < other ? ours : theirs
            let later = own < other ? theirs : ours
            guard later.anchor != nil && later.anchor == earlier.anchor ?? earlier.due ?? earlier.start else {
                return false
            }
            ours[keyPath: day] = later[keyPath: day]
            return true
        }
    }

    /// Takes the planned day of the side whose series is further on.
    @Sendable private static func settlePlanned(_ ours: inout Item, base: Item, theirs: Item) -> Bool {
        ours.planned = ours.planned.flatMap { own in theirs.planned.map { max(own, $0) } }
        return true
    }

    @Sendable private static func settleNeeds(_ ours: inout Item, base: Item, theirs: Item) -> Bool {
        ours.needs = merged(ours.needs, theirs.needs, base: base.needs)
        return true
    }

    private static func settleAsSets(_ names: WritableKeyPath<Item, [String]> & Sendable) -> Settling {
        { ours, base, theirs in
            ours[keyPath: names] = mergedNames(ours[keyPath: names], theirs[keyPath: names], base: base[keyPath: names])
            return true
        }
    }

    private static func settleAsTables(_ table: WritableKeyPath<Item, [String: [String]]> & Sendable) -> Settling {
        { ours, base, theirs in
            let old = base[keyPath: table]
            for key in Set(old.keys).union(theirs[keyPath: table].keys) where ours[keyPath: table][key] == old[key] {
                ours[keyPath: table][key] = theirs[keyPath: table][key]
            }
            return true
        }
    }

    /// Merges who is expected. A list is first stored when a name is taken off it, so with no base each side began from
    /// all the names.
    @Sendable private static func settleExpected(_ ours: inout Item, base: Item, theirs: Item) -> Bool {
        guard let own = ours.expected, let other = theirs.expected else { return true }
        ours.expected = mergedNames(own, other, base: base.expected ?? own + other)
        return true
    }

    /// Merges two lists. What either side added is in, and what either side removed is out.
    private static func merged(_ ours: [String], _ theirs: [String], base: [String]) -> [String] {
        let removed = Set(base).subtracting(theirs)
        let known = Set(base + ours)
        return ours.filter { !removed.contains($0) } + theirs.filter { !known.contains($0) }
    }

    /// Merges two lists of names in the same way, whatever their letter case.
    private static func mergedNames(_ ours: [String], _ theirs: [String], base: [String]) -> [String] {
        (ours.without(names: base.without(names: theirs)) + theirs.without(names: base)).eachNameOnce
    }

    @Sendable private static func settleCarries(_ ours: inout Item, base: Item, theirs: Item) -> Bool {
        ours.carries = max(ours.carries, theirs.carries)
        return true
    }
}
