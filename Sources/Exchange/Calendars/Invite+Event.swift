import Formats
import Handouts
import Markup
import Outline

extension Invite {
    /// How long a meeting is taken to be if neither it nor its topics say, in minutes.
    private static let usualLength: Int = 60

    /// The meeting as one iCalendar event. With a sender and recipients it asks for their answers, and otherwise it is
    /// only there to be added. `seconds` says when the user's clock shows a time.
    package func event(from sender: Sender, seconds: (TimeOfDay, Day) -> Int) -> String {
        let guests = sender.address == nil ? [] : meeting.recipients.filter(MailAddress.isValid)
        let line = { (label: String) in meeting.note.lines.lazy.compactMap { $0.after(label) }.first.map(String.init) }
        let link = line("Link: ").flatMap { WebAddress.pieces(of: $0).first(where: \.isAddress) }
        let properties: ICalendar.Properties =
            times(seconds) + [
                ("SUMMARY", ICalendar.text(meeting.title)),
                ("DESCRIPTION", ICalendar.text(MinutesFormat.txt.body(of: handout))),
                ("LOCATION", line("Place: ").map(ICalendar.text)), ("URL", link.map { String($0.text) }),
                ("ORGANIZER", sender.address.map { "mailto:" + $0 }),
            ] + guests.map { ("ATTENDEE;RSVP=TRUE", "mailto:" + $0) }
        let method = "METHOD:" + (guests.isEmpty ? "PUBLISH" : "REQUEST")
        return ICalendar.calendar([method] + ICalendar.component("VEVENT", for: meeting, now: sender.now, properties))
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
