import Outline

/// What a reader needs to know besides the file's bytes.
package struct ImportContext {
    package let today: Day
    /// The local day at a number of seconds since 1970.
    package let localDay: (Int) -> Day?
    /// The file's name, without its folder.
    package var fileName: String = ""
    /// The names of the nearest folders above the file, which may give its year.
    package var folders: String = ""
    /// How to read the file. By default its contents decide.
    package var reading: Reading?
    /// The day of the meeting that it is to go in, if that is there already.
    package var meetingDay: Day?
    package var isForMeeting: Bool { meetingDay != nil }
    /// The people that the outline knows.
    package var people: People = People()
    /// A callback that is given the fraction done now and then. It may throw to stop the reading.
    package let progress: (Double) throws -> Void

    package init(today: Day, localDay: @escaping (Int) -> Day?, progress: @escaping (Double) throws -> Void = { _ in })
    {
        self.today = today
        self.localDay = localDay
        self.progress = progress
    }
}

/// What the unmarked lines of a document are.
package enum Reading: String, CaseIterable, Sendable {
    /// The lines are a meeting's minutes, in which only what is marked is a task.
    case minutes
    /// Every unmarked line is a task.
    case tasks
    /// Every unmarked line is a remark.
    case notes
}
