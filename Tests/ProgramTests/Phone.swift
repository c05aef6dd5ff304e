import Foundation
import Harness
import Testing

/// Plays a task program on a phone, with raw requests to one list.
struct Phone {
    let server: Radicale
    var list = "/ana/tasks/"

    init(_ server: Radicale) throws {
        self.server = server
        try server.send("MKCALENDAR", list)
    }

    var address: String { server.address + list }

    /// The unfolded lines of each file, by its name.
    var files: [String: [String]] {
        get throws {
            let folder = "lists/collection-root" + list
            let names = try FileManager.default.contentsOfDirectory(atPath: server.sandbox.path(folder))
            return try Dictionary(
                uniqueKeysWithValues: names.filter { !$0.hasPrefix(".") }.map {
                    (
                        $0,
                        try server.sandbox.read(folder + $0).replacing("\r\n ", with: "").components(
                            separatedBy: "\r\n")
                    )
                })
        }
    }

    static func value(_ name: String, in lines: [String]) -> String? {
        lines.first { $0.hasPrefix(name + ":") || $0.hasPrefix(name + ";") }.map {
            String($0.drop { $0 != ":" }.dropFirst())
        }
    }

    /// The titles in the list's order, with a tick on those that are done.
    var titles: [String] {
        get throws {
            try files.values.sorted {
                Int(Self.value("X-APPLE-SORT-ORDER", in: $0) ?? "") ?? 0 < Int(
                    Self.value("X-APPLE-SORT-ORDER", in: $1) ?? "") ?? 0
            }
            .map { Self.value("SUMMARY", in: $0)! + (Self.value("STATUS", in: $0) == "COMPLETED" ? "✓" : "") }
        }
    }

    func task(_ title: String) throws -> (name: String, lines: [String]) {
        let file = try #require(files.first { Self.value("SUMMARY", in: $0.value)?.hasPrefix(title) ?? false })
        return (file.key, file.value)
    }

    /// Sets properties, which have bars between them. A name alone removes one.
    func change(_ title: String, _ properties: String) throws {
        var (name, lines) = try task(title)
        for property in properties.split(separator: "|").map(String.init) {
            let key = String(property.prefix { $0 != ":" && $0 != ";" })
            if !["BEGIN", "END"].contains(key) { lines.removeAll { Self.value(key, in: [$0]) != nil } }
            if key != property { lines.insert(property, at: lines.firstIndex(of: "END:VTODO")!) }
        }
        try server.send("PUT", list + name, body: lines.joined(separator: "\r\n"))
    }

    func add(_ uid: String, _ properties: String) throws {
        let text =
            "BEGIN:VCALENDAR|VERSION:2.0|PRODID:phone|BEGIN:VTODO|UID:\(uid)|DTSTAMP:20261218T090000Z|\(properties)|END:VTODO|END:VCALENDAR|"
        try server.send("PUT", list + uid + ".ics", body: text.replacing("|", with: "\r\n"))
    }

    func delete(_ title: String) throws { try server.send("DELETE", list + task(title).name) }
}
