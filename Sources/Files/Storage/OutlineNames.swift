import Glibc
import Outline

/// The file that gives outlines their names. Each line has a name, a space and a path, or else starts with `#`.
package struct OutlineNames {
    /// The words that cannot be names, since they already come before a colon in commands and queries.
    private static let reserved: [String] = FieldChange.names + ["owner", "is", "in", "on", "re", "under", "closed"]
    private static let byteLimit: Int = 1 << 16

    package private(set) var entries: [(name: String, path: String)] = []
    /// What is wrong with the lines that were passed over.
    package private(set) var problems: [String] = []
    private var lines: [String] = []
    private let path: String

    package init(in locations: Locations) {
        path = locations.outlineNames
        guard access(path, F_OK) == 0 else { return }
        do {
            lines = try String(String(utf8Text: Files.read(path, limit: Self.byteLimit)).trimmedEnd).lines.map(
                String.init)
        } catch {
            problems = ["cannot read the names of outlines in \(path): \(error)"]
        }
        for (index, line) in lines.map(\.trimmed).enumerated() where !line.isEmpty && !line.hasPrefix("#") {
            let file = locations.expanding(String(line.dropFirst(line.firstWord.count).trimmed))
            guard let name = try? Self.name(String(line.firstWord)), file.hasPrefix("/"),
                !entries.contains(where: { $0.name == name })
            else {
                problems.append(
                    "\(path), line \(index + 1): expected a new name, and then a path that starts with / or ~/")
                continue
            }
            entries.append((name, file))
        }
    }

    /// A name as it is stored, or an error that says what a name can be.
    package static func name(_ typed: String) throws -> String {
        let name = typed.lowercased()
        guard let first = name.first, first.isLetter, name.count <= 20,
            name.allSatisfy({ $0.isLetter || $0.isNumber || "-_".contains($0) })
        else {
            throw SprigError(
                "\(typed.quoted) cannot name an outline; use up to 20 letters, digits and dashes, with a letter first")
        }
        guard !reserved.contains(name) else {
            throw SprigError("\(name): has a meaning already, so it cannot name an outline")
        }
        return name
    }

    /// Gives a name a file, or with nil takes the name away. The other lines stay as they are.
    package func save(_ name: String, as file: String?) throws {
        // A file that could not be read must not be written over.
        if lines.isEmpty, let problem = problems.first { throw SprigError(problem) }
        if let file, file.unicodeScalars.contains(where: \.isControl) {
            throw SprigError("that path has a control character in it")
        }
        let kept = lines.filter { $0.trimmed.firstWord.lowercased() != name && !$0.isEmpty }
        try Files.makeFolder(path.folder)
        try Files.export(Array((kept + (file.map { ["\(name) \($0)"] } ?? [])).terminated.utf8), to: path)
    }
}

extension Locations {
    /// The file that a word means: the one of that name if there is one, and otherwise an outline that is called so.
    package func outline(_ word: String) throws -> String {
        guard let name = try? OutlineNames.name(word), !Files.isOrdinary(word) else { return word }
        let entries = OutlineNames(in: self).entries
        if let entry = entries.first(where: { $0.name == name }) { return entry.path }
        if let meant = nearest(to: name, among: entries.map(\.name)) {
            throw SprigError(
                "there is no outline \(word); write \(meant) for that one, or ./\(word) to start a new file")
        }
        return word
    }
}
