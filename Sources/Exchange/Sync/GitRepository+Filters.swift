import Storage

// A filter such as git-crypt stores the outline in another form, and git hands that form to the merge driver.
extension GitRepository {
    func hasFilter() throws -> Bool {
        let value = try answer("check-attr", "-z", "filter", "--", file)?.split(separator: "\0").last
        return !["unspecified", "unset", nil].contains(value)
    }

    /// Turns a file that holds the outline as git stores it into the outline as it is checked out.
    func smudge(_ path: String) throws {
        guard FileStamp(path: path)?.size != 0 else { return }
        try rewrite(path, storing: ["--no-filters"], reading: ["--filters", "--path=\(file)"])
    }

    /// Does the opposite of ``smudge(_:)``.
    func clean(_ path: String) throws { try rewrite(path, storing: ["--path=\(file)"], reading: ["blob"]) }

    private func rewrite(_ path: String, storing: [String], reading: [String]) throws {
        let problem = "the git filter of \(file) failed"
        let blob = try require(["hash-object", "-w"] + storing + ["--", Files.realPath(of: path)], else: problem)
        let result = try run(["cat-file"] + reading + [blob])
        guard result.succeeded else { throw Self.failure(problem, result) }
        try Files.write(result.output, to: path)
    }
}
