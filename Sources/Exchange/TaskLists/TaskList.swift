import Calendars
import FoundationEssentials
import Glibc
import Outline
import Storage

/// A list on a server that an outline is kept in step with, and what the two last agreed on. It has no task's words.
package struct TaskList: Codable {
    /// What was last agreed about one task. Each side's values are digests, in the order of `ListedValues.fields`.
    struct Agreement: Codable, Equatable {
        /// The task's UID and file on the list.
        var uid: String
        var href: String
        var ours: [String] = []
        var theirs: [String] = []
        /// How often the task had come round.
        var round: Int = 0
        /// The stamp that it had on the list.
        var stamp: String?
        /// A digest of its parent and its origin, and its place in the order.
        var place: String?
        var order: Int?
    }

    package var address: String
    /// The name of the person that it belongs to.
    package let person: String
    /// Whether that is the user, who also has the tasks that nobody owns outside meetings.
    package var isOwn: Bool = true
    /// The query that picks its tasks in place of the person, with the uid of each item that it names.
    package var query: String?
    package var namedItems: [String: String] = [:]
    /// When it was last exchanged with, in seconds since 1970, and how that went.
    package internal(set) var lastTime: Int?
    package internal(set) var lastResult: String?

    /// What tells this copy's stamps from those of another that shares the list.
    var writer: String = UID.random()
    var login: Connection.Login = Connection.Login()
    /// By the uid of each task.
    var agreements: [String: Agreement] = [:]
    /// The UIDs of the tasks that were closed before the first exchange, and are none of sprig's business.
    var bygones: Set<String>?

    package init(at address: ServerAddress, for person: String) {
        self.address = address.description
        self.person = person
    }

    /// What a message calls it.
    package var name: String {
        query.map { "the list of \($0.quoted)" } ?? (isOwn ? "your list" : "the list for @\(person)")
    }

    /// Finds or makes the list at its address, and returns how many open tasks of others it has, or nil if it is new.
    package mutating func connect(
        named name: String, besides others: [TaskList], environment: [String: String], report: @escaping ProgressReport
    ) throws -> Int? {
        let start = try ServerAddress(address)
        let connection = try Connection(login: login, environment: environment, report: report)
        connection.activity = "asking \(start.host) for its task lists"
        let (found, isNew) = try connection.findList(at: start, named: name, besides: others.map(\.address))
        address = found.description
        guard !others.contains(where: { $0.address == address }) else {
            throw SprigError("this outline has the list \(address) already")
        }
        defer { login = connection.login }
        return try isNew
            ? nil
            : connection.resources(on: found).compactMap { try? Todo($0.text) { _ in (nil, TimeOfDay(minutes: 0)) } }
                .count { $0.values.status == .open && !$0.uid.hasSuffix(Item.calendarEnding) }
    }

    /// The open tasks that belong on it, and of the others those that `isKept` picks, in the order of the outline.
    package func tasks(in source: PublicOutline, today: Day, orElse isKept: (Item) -> Bool = { _ in false }) throws
        -> [Action]
    {
        let outline = source.outline
        let matches = try query.map { text in
            let query = try Query(text, today: today, me: person) { word in
                guard let id = namedItems[word].flatMap(outline.id(ofUID:)) else {
                    throw SprigError("its query names \(word.quoted), which has been deleted or is private")
                }
                return id
            }
            return try outline.tasks(matching: query, today: today)
        }
        return outline.allTasks.filter { task in
            let isPicked =
                matches?.contains(task.item.id) ?? (isOwn ? task.isMine(person) : task.owners.has(name: person))
            return (isPicked && task.item.status == .open) || isKept(task.item)
        }
    }
}

/// The lists of one outline. They are kept on this machine, beside its backups.
package final class TaskLists {
    package var all: [TaskList] = []
    private let path: String
    private var lock: Int32 = -1

    /// What the lists are read for. For anything but showing them, other processes are kept out while this lasts.
    package enum Purpose {
        case showing, changing, adding
    }

    package init(of file: OutlineFile, for purpose: Purpose) throws {
        path = file.stateFolder + "/lists.json"
        if purpose == .adding { try Files.makeFolder(path.folder) }
        if purpose == .adding || (purpose == .changing && access(path, F_OK) == 0) {
            lock = open(path + ".lock", O_CREAT | O_RDWR | O_CLOEXEC, 0o600)
            guard flock(lock, LOCK_EX | LOCK_NB) == 0 else {
                throw SprigError("another sync is busy with this outline's task lists; try again when it has ended")
            }
        }
        guard access(path, F_OK) == 0 else { return }
        guard let lists = try? JSONDecoder().decode([TaskList].self, from: Files.read(path)) else {
            throw SprigError("\(path) is damaged; delete it, and add the lists again with `caldav --add`")
        }
        all = lists
    }

    deinit { if lock >= 0 { close(lock) } }

    package func save() throws {
        try Files.export(Array(JSONEncoder().encode(all)), to: path)
    }
}
