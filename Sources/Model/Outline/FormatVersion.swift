/// An outline is in the lowest version that holds it, so that a teammate with an older release can go on.
package enum FormatVersion {
    package static let latest: Int = 3

    /// The last release that cannot open a version, for each but the first.
    package static func lastRelease(before version: Int) -> String? { [2: "1.0", 3: "1.1"][version] }

    /// The first version that has a meaning for a key which is the user's own in version 1.
    static func reserving(_ key: String) -> Int? {
        Field.withKey(key).flatMap { $0.firstVersion > 1 ? $0.firstVersion : nil }
    }
}

extension Item {
    /// The lowest version of the file that can hold it.
    package var formatVersion: Int {
        // Every later field is a detail.
        guard hasDetails else { return kind.firstVersion }
        var version = max(kind.firstVersion, every?.firstVersion ?? 1)
        for field in Field.later where field.stored(in: self) != nil { version = max(version, field.firstVersion) }
        return version
    }

    /// The first version that has a meaning for one of the user's own keys here.
    var clashingVersion: Int? { unknown.keys.compactMap(FormatVersion.reserving).min() }
}

extension Outline {
    package var formatVersion: Int { counts.laterVersions.keys.max() ?? 1 }

    /// Keeps the user's own keys that a version has a meaning for under other names, and says which.
    mutating func renameKeys(reservedIn version: Int) throws -> [String] {
        guard counts.clashingVersions.keys.contains(where: { $0 <= version }) else { return [] }
        var renamed: Set<String> = []
        for item in descendants(of: nil, where: { $0.clashingVersion != nil }) {
            try update(item.id) { item in
                for key in item.unknown.keys.sorted() where FormatVersion.reserving(key) ?? .max <= version {
                    var name = "own-" + key
                    while item.unknown[name] != nil { name = "own-" + name }
                    item.unknown[name] = item.unknown.removeValue(forKey: key)
                    renamed.insert("your own key \(key.quoted) is now \(name.quoted), since sprig has a meaning for it")
                }
            }
        }
        return renamed.sorted()
    }
}
