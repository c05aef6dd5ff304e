import Foundation
import Outline
import Rendering
import Storage

/// What the program around the commands provides.
package struct Surroundings {
    package let environment: [String: String]
    /// Asked again for each reply, since a window can be resized.
    package let screen: () -> Screen
    /// Whether Ctrl-C has been pressed since the command began.
    package let isInterrupted: () -> Bool
    /// Shows how long work is going, or with nil clears that.
    package let showProgress: (String?) -> Void
    /// Nil when nobody is at a terminal.
    package let terminal: (any Terminal)?

    package init(
        environment: [String: String], screen: @escaping () -> Screen, isInterrupted: @escaping () -> Bool,
        showProgress: @escaping (String?) -> Void, terminal: (any Terminal)?
    ) {
        (self.environment, self.screen, self.isInterrupted) = (environment, screen, isInterrupted)
        (self.showProgress, self.terminal) = (showProgress, terminal)
    }

    package var locations: Locations { Locations(environment: environment) }

    func setting(_ name: String) -> String? { environment[name].flatMap { $0.isBlank ? nil : $0 } }

    /// `SPRIG_TODAY`, or else the clock.
    func today() throws -> Day {
        guard let fixed = setting("SPRIG_TODAY") else {
            guard let day = LocalTime(Date()).day else { throw SprigError("the clock is outside the years 1 to 9999") }
            return day
        }
        guard let day = Day(numeric: fixed) else {
            throw SprigError("SPRIG_TODAY: \(fixed.quoted) is not a day such as 2027-01-08")
        }
        return day
    }
}

/// The ways in which a command asks for more than its line.
package protocol Terminal: AnyObject {
    /// Offers `text` on the line, to be changed. Nil if that is cancelled.
    func edit(_ text: String, prompt: String) -> String?
    /// Reads lines into `capture`. False if that is cancelled.
    func fill(_ capture: inout Capture) -> Bool
    /// Lets keys steer `drag`. False if that is cancelled.
    func steer(_ drag: inout Drag) -> Bool
}

/// A moment in the user's time zone.
struct LocalTime {
    private var parts: tm = tm()

    init(_ date: Date) {
        var seconds = time_t(max(-1e12, min(date.timeIntervalSince1970, 1e12)))
        localtime_r(&seconds, &parts)
    }

    var day: Day? { Day(year: Int(parts.tm_year) + 1900, month: Int(parts.tm_mon) + 1, day: Int(parts.tm_mday)) }

    /// `Fri 8 Jan 14:05`.
    var short: String {
        (day?.short(near: LocalTime(Date()).day) ?? "") + String(format: " %02d:%02d", parts.tm_hour, parts.tm_min)
    }

    /// `2027-01-08T14:05:09`.
    var full: String {
        (day?.description ?? "") + String(format: "T%02d:%02d:%02d", parts.tm_hour, parts.tm_min, parts.tm_sec)
    }
}
