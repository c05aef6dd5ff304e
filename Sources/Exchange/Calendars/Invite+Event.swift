import Formats
import Handouts
import Markup
import Outline

extension Invite {
    /// How long a meeting is taken to be if neither it nor its topics say, in minutes.
    private static let usualLength: Int = 60

    /// The meeting as one iCalendar event, by RFC 5546. With a sender and recipients it asks for their answers, or calls a
    /// dropped meeting off. `seconds` says when the user's clock shows a time, and `sequence` numbers a version of the event.
    package func event(
        from sender: Sender, seconds: (TimeOfDay, Day) -> Int, sequence: (_ version: String) throws -> Int
    ) throws -> String {
        let source = meeting.calendarLink
        if let organiser = source?.organiser, organiser.lowercased() != sender.address?.lowercased() {
            throw SprigError(
                "\(meeting.label) is in people's calendars already, and only its organiser, \(organiser.excerpt()), can update it; `invite --format eml` sends the agenda, and $EMAIL says who you are"
            )
        }
        let isCancelled = meeting.status == .dropped
        let guests = sender.address == nil ? [] : meeting.recipients.filter(MailAddress.isValid)
        let line = { (label: String) in meeting.note.lines.lazy.compactMap { $0.after(label) }.first.map(String.init) }
        let link = line("Link: ").flatMap { WebAddress.pieces(of: $0).first(where: \.isAddress) }
        let properties: ICalendar.Properties =
            times(seconds) + [
                (
                    source?.occurrence?.count == 8 ? "RECURRENCE-ID;VALUE=DATE" : "RECURRENCE-ID",
                    source?.occurrence.map(ICalendar.text)
                ),
                ("STATUS", isCancelled ? "CANCELLED" : nil),
                ("SUMMARY", ICalendar.text(meeting.title)),
                ("DESCRIPTION", ICalendar.text(MinutesFormat.txt.body(of: handout))),
                ("LOCATION", line("Place: ").map(ICalendar.text)), ("URL", link.map { String($0.text) }),
                ("ORGANIZER", sender.address.map { "mailto:" + $0 }),
            ] + guests.map { ("ATTENDEE;RSVP=TRUE", "mailto:" + $0) }
        // A message must have an organiser. Without one, it is only an event to add.
        let method = isCancelled ? "CANCEL" : guests.isEmpty ? "PUBLISH" : "REQUEST"
        let number = try sequence(properties.map { $0 + ($1 ?? "") }.joined())
        let event = ICalendar.component(
            "VEVENT", uid: source?.uid ?? meeting.calendarUID, sequence: number, now: sender.now, properties)
        return ICalendar.calendar((sender.address == nil ? [] : ["METHOD:" + method]) + event)
    }

    private func times(_ seconds: (TimeOfDay, Day) -> Int) -> ICalendar.Properties {
        guard let day = meeting.date, let time = meeting.time else {
            return [
                ("DTSTART;VALUE=DATE", meeting.date.map(ICalendar.digits)),
                ("DTEND;VALUE=DATE", meeting.date?.adding(days: 1).map(ICalendar.digits)),
            ]
        }
        let start = seconds(time, day)
        let length = meeting.length ?? (timetable.total > 0 ? timetable.total : Self.usualLength)
        return [("DTSTART", universalTime(start)), ("DTEND", universalTime(start + length * 60))]
    }
}
