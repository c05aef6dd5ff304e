import Outline

extension ReportSection {
    /// The name that `--json` gives it.
    var key: String {
        switch heading {
        case .closed: "closed"
        case .owner(let name): name ?? ""
        case .unclaimed: ""
        case .dueToday: "today"
        case .dueWithNoOwner: "noOwner"
        case .startsToday, .started: "starts"
        case .meetings, .overdue, .stuck, .noOwner, .noDay, .today, .week, .later: "\(heading)"
        }
    }

    package func title(today: Day) -> String {
        switch heading {
        case .meetings: "Meetings"
        case .overdue: "Overdue"
        case .stuck: "Carried three times or more"
        case .noOwner, .owner(nil): "No owner"
        case .noDay: "No due day"
        case .closed(let since): since.map { "Closed since \($0.short(near: today))" } ?? "Closed"
        case .owner(let name?): "@" + name
        case .unclaimed: "No owner, and in no meeting"
        case .today: "Today"
        case .week: "Next seven days"
        case .later: "Later"
        case .dueToday: "Due today"
        case .dueWithNoOwner: "Due, with no owner"
        case .startsToday: "Starts today"
        case .started: "Started"
        }
    }
}
