/// The subjects of the commits that sync makes, by which a later sync knows them. A hook may put a prefix on them.
struct SyncSubject {
    /// The outline's path inside the work tree.
    let file: String

    var update: String { "Update \(file)" }

    func merge(from source: String) -> String { "Merge \(file) from \(source)" }

    func isUpdate(_ subject: Substring) -> Bool { subject.hasSuffix(update) }

    func isMerge(_ subject: Substring) -> Bool { subject.contains(merge(from: "")) }
}
