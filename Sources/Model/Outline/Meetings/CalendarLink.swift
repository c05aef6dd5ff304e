/// What a meeting keeps of the event in a calendar that it is an occurrence of.
package struct CalendarLink: Equatable {
    /// The calendar's own name for the event.
    package let uid: String
    /// The number of this occurrence's version, and that of the whole event's if the calendar gave it.
    package var sequence: Int = 0
    package var seriesSequence: Int?
    /// The address of whoever may change the event.
    package var organiser: String?
    /// For an event that repeats, the value of this occurrence's `RECURRENCE-ID`.
    package var occurrence: String?
    /// For an event that repeats, the lines of the calendar that say when.
    package var series: [String] = []

    package init(uid: String) { self.uid = uid }
}

extension Item {
    package var calendarLink: CalendarLink? {
        get {
            let value = { (key: String) in self.calendar[key]?.first }
            guard var link = value("uid").map(CalendarLink.init) else { return nil }
            link.sequence = value("sequence")?.digitsValue ?? 0
            link.seriesSequence = value("seriesSequence")?.digitsValue
            link.organiser = value("organiser")
            link.occurrence = value("occurrence")
            link.series = self.calendar["series"] ?? []
            return link
        }
        set {
            let values: [String: String?] = [
                "uid": newValue?.uid, "sequence": newValue?.sequence.description,
                "seriesSequence": newValue?.seriesSequence?.description, "organiser": newValue?.organiser,
                "occurrence": newValue?.occurrence,
            ]
            self.calendar = values.compactMapValues { $0.map { [$0] } }
            if let series = newValue?.series, !series.isEmpty { self.calendar["series"] = series }
        }
    }
}
