extension Item {
    /// What sort of thing an item is. Code asks a kind one of these questions instead of comparing it, so that a new
    /// kind must answer them all.
    package enum Kind: String, CaseIterable, Sendable {
        case task, topic, decision, meeting, remark

        /// Whether it is owed, ticked off, carried and counted in progress.
        package var countsAsWork: Bool {
            switch self {
            case .task: true
            case .topic, .decision, .meeting, .remark: false
            }
        }

        /// Whether it names what is below it, and is drawn and exported as a heading.
        package var isHeading: Bool {
            switch self {
            case .topic, .meeting: true
            case .task, .decision, .remark: false
            }
        }

        /// Whether it has a day and attendees, and what is below it was said there.
        package var isMeeting: Bool {
            switch self {
            case .meeting: true
            case .task, .topic, .decision, .remark: false
            }
        }

        /// Whether it heads a part of the minutes, and comes up again in the next meeting in its own right.
        package var isAgendaPoint: Bool {
            switch self {
            case .topic: true
            case .task, .decision, .meeting, .remark: false
            }
        }

        /// Whether the minutes list it as something agreed.
        package var isResolution: Bool {
            switch self {
            case .decision: true
            case .task, .topic, .meeting, .remark: false
            }
        }

        /// Whether it is only something said, so that nobody owns it and it is never overdue.
        package var isTalk: Bool {
            switch self {
            case .remark: true
            case .task, .topic, .decision, .meeting: false
            }
        }

        /// Whether it is a remark or a decision, which belong to the meeting where they were said.
        package var isSaid: Bool { isTalk || isResolution }

        /// Whether it stays behind when the task above it is carried on.
        package var staysInItsMeeting: Bool {
            switch self {
            case .decision, .meeting, .remark: true
            case .task, .topic: false
            }
        }
    }
}
