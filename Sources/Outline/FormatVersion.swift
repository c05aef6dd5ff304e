/// An outline is in the lowest version that holds it, so that a teammate with an older release can go on.
package enum FormatVersion {
    package static let latest: Int = 2

    /// The keys that are the user's own in version 1, and sprig's in version 2.
    package static let reservedKeys: Set<String> = Set(Field.later.map(\.key))

    static func notice(of version: Int) -> String {
        "the file is now in format version \(version), which sprig 1.0 cannot open"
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

    var hasReservedKey: Bool { hasDetails && unknown.keys.contains(where: FormatVersion.reservedKeys.contains) }
}

extension Outline {
    package var formatVersion: Int { census.versionTwoCount > 0 ? 2 : 1 }

    /// What to say of a change that began in `oldVersion`.
    package func notices(ofVersionSince oldVersion: Int) -> [String] {
        formatVersion > oldVersion ? [FormatVersion.notice(of: formatVersion)] : []
    }

    /// Keeps the user's own keys that version 2 has a meaning for under other names, and says which.
    mutating func renameReservedKeys() throws -> [String] {
        guard census.reservedKeyCount > 0 else { return [] }
        var renamed: Set<String> = []
        for item in descendants(of: nil, where: \.hasReservedKey) {
            try update(item.id) { item in
                for key in item.unknown.keys.filter(FormatVersion.reservedKeys.contains) {
                    var name = "own-" + key
                    while item.unknown[name] != nil { name = "own-" + name }
                    item.unknown[name] = item.unknown.removeValue(forKey: key)
                    renamed.insert(
                        "your own key \(key.quoted) is now \(name.quoted), since version 2 has a meaning for it")
                }
            }
        }
        return renamed.sorted()
    }
}
