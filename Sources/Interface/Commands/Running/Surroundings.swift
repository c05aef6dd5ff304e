import FoundationEssentials
import Glibc
import Outline
import Storage

/// What the process around the commands provides.
package struct Surroundings {
    package let environment: [String: String]
    /// The user's name as an owner.
    package let me: String
    package let report: ProgressReport

    package init(environment: [String: String], report: @escaping ProgressReport) {
        self.environment = environment
        self.report = report
        me = environment["SPRIG_ME"]?.words.first.map { String($0.drop { $0 == "@" }) } ?? "me"
    }

    package var locations: Locations { Locations(environment: environment) }

    package func setting(_ name: String) -> String? { environment[name].flatMap { $0.isBlank ? nil : $0 } }

    /// The day that `SPRIG_TODAY` names, or else the clock's.
    package func today() throws -> Day {
        guard let fixed = setting("SPRIG_TODAY") else {
            guard let day = LocalTime(Date()).day else { throw SprigError("the clock is outside the years 1 to 9999") }
            return day
        }
        guard let day = Day(numeric: fixed) else {
            throw SprigError("SPRIG_TODAY: \(fixed.quoted) is not a day such as 2027-01-08")
        }
        return day
    }

    /// The time that `SPRIG_NOW` names, or else the clock's.
    package func now() throws -> TimeOfDay {
        guard let fixed = setting("SPRIG_NOW") else { return LocalTime(Date()).time }
        do { return try TimeOfDay(typed: fixed) } catch { throw SprigError("SPRIG_NOW: \(error)") }
    }
}

/// A moment in the user's time zone.
struct LocalTime {
    private let seconds: Int
    private var parts: tm = tm()

    init(_ date: Date) {
        seconds = Int(max(-1e12, min(date.timeIntervalSince1970, 1e12)))
        localtime_r([seconds], &parts)
    }

    init(seconds: Int) { self.init(Date(timeIntervalSince1970: TimeInterval(seconds))) }

    /// What the clock shows at a number of seconds since 1970.
    static func clock(at seconds: Int) -> (day: Day?, time: TimeOfDay) {
        let moment = LocalTime(seconds: seconds)
        return (moment.day, moment.time)
    }

    /// When a day begins, in seconds since 1970.
    static func start(of day: Day) -> Int { seconds(at: TimeOfDay(minutes: 0), on: day) }

    /// When the clock shows a time, in seconds since 1970.
    static func seconds(at time: TimeOfDay, on day: Day) -> Int {
        var parts = tm()
        parts.tm_hour = Int32(time.minutes / 60)
        parts.tm_min = Int32(time.minutes % 60)
        parts.tm_year = Int32(day.year) - 1900
        parts.tm_mon = Int32(day.month) - 1
        parts.tm_mday = Int32(day.dayOfMonth)
        parts.tm_isdst = -1
        return mktime(&parts)
    }

    var day: Day? { Day(year: Int(parts.tm_year) + 1900, month: Int(parts.tm_mon) + 1, day: Int(parts.tm_mday)) }

    var time: TimeOfDay { TimeOfDay(minutes: Int(parts.tm_hour * 60 + parts.tm_min)) }

    /// The moment as `Fri 8 Jan 14:05`.
    var short: String {
        (day?.short(near: LocalTime(Date()).day) ?? "") + formattedTime(seconds, as: " %R", isLocal: true)
    }

    /// The moment as `2027-01-08T14:05:09`.
    var full: String { formattedTime(seconds, as: "%FT%T", isLocal: true) }
}
