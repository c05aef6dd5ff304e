import Markup
import Outline

// The requests of CalDAV, by RFC 4791 and RFC 6764.
extension Connection {
    /// One file on a list.
    struct Resource {
        let href: String
        let etag: String?
        let text: String
    }

    private static let namespaces: String = #"xmlns:d="DAV:" xmlns:c="urn:ietf:params:xml:ns:caldav""#

    /// All the tasks on a list, in one request.
    func resources(on list: ServerAddress) throws -> [Resource] {
        let query = """
            <c:calendar-query \(Self.namespaces)><d:prop><d:getetag/><c:calendar-data/></d:prop><c:filter>\
            <c:comp-filter name="VCALENDAR"><c:comp-filter name="VTODO"/></c:comp-filter></c:filter></c:calendar-query>
            """
        let reply = try send("REPORT", to: list, xml: query, depth: 1)
        guard let responses = try responses(in: reply) else { throw Self.failure(of: reply) }
        return responses.compactMap { response in
            // The list may be in its own answer.
            guard let href = response["href"], !href.hasSuffix("/") else { return nil }
            return Resource(href: href, etag: response["getetag"], text: response["calendar-data"] ?? "")
        }
    }

    /// Writes a task, or with no text deletes it, unless it has changed since it was read as `old`.
    func write(_ text: String?, to address: ServerAddress, replacing old: Resource?) throws -> Reply {
        // An ETag comes from the server, so it must not be able to end its line.
        let condition = old.map { "If-Match: " + ($0.etag ?? "*").words.joined(separator: " ") } ?? "If-None-Match: *"
        return try send(
            text == nil ? "DELETE" : "PUT", to: address,
            headers: [condition, "Content-Type: text/calendar; charset=utf-8"], body: text ?? "")
    }

    /// The task list at an address. For a server's address, it is the user's list of that name, or their only list if
    /// that is empty, or else a new one. A list with other tasks on it is never taken unasked.
    func findList(at start: ServerAddress, named name: String, besides used: [String]) throws -> (
        address: ServerAddress, isNew: Bool
    ) {
        let first = try describe(start, depth: 0)
        if let found = first.responses.first, Self.isCalendar(found) {
            guard Self.holdsTasks(found) else {
                throw SprigError("that is a calendar of events, and cannot hold tasks")
            }
            return (first.reply.address, false)
        }
        let isRoot = try start == start.following("/")
        if first.reply.status == 404 && !isRoot { throw Self.failure(of: first.reply) }
        guard let home = try home(from: first) ?? home(from: describe(start.following("/.well-known/caldav"), depth: 0))
        else {
            throw SprigError("\(start.host) does not offer CalDAV at that address")
        }
        let lists = try describe(home, depth: 1).responses.filter { Self.isCalendar($0) && Self.holdsTasks($0) }
            .compactMap { list in
                try list["href"].map { (address: try home.following($0), name: list["displayname"]) }
            }
        if let named = lists.first(where: { $0.name == name }) { return (named.address, false) }
        if lists.count == 1 && !used.contains(lists[0].address.description), try resources(on: lists[0].address).isEmpty
        {
            return (lists[0].address, false)
        }
        let address = try home.following("sprig-\(UID.random())/")
        let request = """
            <c:mkcalendar \(Self.namespaces)><d:set><d:prop><d:displayname>\(name.escapedForMarkup)</d:displayname>\
            <c:supported-calendar-component-set><c:comp name="VTODO"/></c:supported-calendar-component-set></d:prop></d:set></c:mkcalendar>
            """
        let reply = try send("MKCALENDAR", to: address, xml: request, depth: 0)
        guard reply.isSuccess else {
            throw SprigError(
                "\(start.host) would not make a list (status \(reply.status)); make one there, and give its address")
        }
        return (address, true)
    }

    /// The folder of the user's calendars, which a reply names or leads to.
    private func home(from description: (reply: Reply, responses: [XMLElement]), isLast: Bool = false) throws
        -> ServerAddress?
    {
        let link = { (name: String) in
            try description.responses.first?.all(name).lazy.compactMap { $0["href"] }.first.map(
                description.reply.address.following)
        }
        if let home = try link("calendar-home-set") { return home }
        return try isLast
            ? nil : link("current-user-principal").flatMap { try home(from: describe($0, depth: 0), isLast: true) }
    }

    private func describe(_ address: ServerAddress, depth: Int) throws -> (reply: Reply, responses: [XMLElement]) {
        let request = """
            <d:propfind \(Self.namespaces)><d:prop><d:resourcetype/><d:displayname/><d:current-user-principal/>\
            <c:calendar-home-set/><c:supported-calendar-component-set/></d:prop></d:propfind>
            """
        let reply = try send("PROPFIND", to: address, xml: request, depth: depth)
        return (reply, try responses(in: reply) ?? [])
    }

    private func send(_ method: String, to address: ServerAddress, xml: String, depth: Int) throws -> Reply {
        try send(
            method, to: address, headers: ["Depth: \(depth)", "Content-Type: application/xml; charset=utf-8"],
            body: #"<?xml version="1.0" encoding="utf-8"?>"# + xml)
    }

    private func responses(in reply: Reply) throws -> [XMLElement]? {
        guard reply.status == 207, let root = try XMLElement.root(of: reply.body), root.name == "multistatus" else {
            return nil
        }
        return root.all("response")
    }

    private static func isCalendar(_ response: XMLElement) -> Bool {
        response.all("resourcetype").contains { !$0.all("calendar").isEmpty }
    }

    /// A calendar that does not say what it holds can hold anything.
    private static func holdsTasks(_ response: XMLElement) -> Bool {
        let kinds = response.all("comp").compactMap(\.label)
        return kinds.isEmpty || kinds.contains("VTODO")
    }

    private static func failure(of reply: Reply) -> SprigError {
        switch reply.status {
        case 404, 410: SprigError("there is no task list at \(reply.address); nothing here was deleted")
        case 403: SprigError("\(reply.address.host) does not let you read \(reply.address)")
        case 200..<300:
            SprigError("\(reply.address.host) did not answer as a task list does, or its answer was cut off")
        default: SprigError("\(reply.address.host) answered with status \(reply.status)")
        }
    }
}
