import Codec
import FoundationEssentials
import Glibc
import Outline
import Storage

/// The sample outline that `demo` opens.
package enum Demo {
    package static let thingsToTry: [(term: String, meaning: String)] = [
        ("ui", "edit on the full screen"), ("scribe", "take notes in this meeting"),
        ("next", "carry tasks to next week"),
    ]

    /// The path of the user's own copy of the sample. It is made on first use, with its last meeting today, at the nearest
    /// working hour.
    package static func workingCopy(in surroundings: Surroundings) throws -> String {
        let path = surroundings.locations.data + "/demo.json"
        guard access(path, F_OK) != 0 else { return path }
        var outline = try Outline(json: Data(PackageResources.sample_json))
        let shift = try outline.latestMeeting(below: nil)?.date.map(surroundings.today().days(since:)) ?? 0
        let start = TimeOfDay(minutes: min(max(try surroundings.now().minutes / 60, 9), 17) * 60)
        for item in outline.descendants(of: nil) {
            try outline.update(item.id) { item in
                if item.time != nil { item.time = start }
                for day in [\Item.date, \.start, \.due, \.anchor, \.created, \.closed] {
                    item[keyPath: day] = item[keyPath: day]?.adding(days: shift)
                }
            }
        }
        try Files.makeFolder(path.folder)
        try Files.export(outline.json, to: path)
        return path
    }
}
