import Foundation
import Harness
import Testing

/// A bare repository `hub`, and clones `a` and `b` that share an outline holding the item A.
struct Team {
    /// The three repositories as an archive, which is made once for all the tests.
    private static let archive = Result {
        let team = Team(in: try Sandbox())
        try team.run(
            """
            git init -q --bare -b main hub; git clone -q hub a; git clone -q hub b
            sprig a/plan.json add A; sprig a/plan.json sync; sprig b/plan.json sync
            sed -i "s|$PWD|HOME|" ?/.git/config; rm */hooks/*.sample ?/.git/hooks/*.sample; tar -cf team.tar hub a b
            """)
        return try Data(contentsOf: URL(fileURLWithPath: team.sandbox.path("team.tar")))
    }

    let sandbox: Sandbox

    private init(in sandbox: Sandbox) { self.sandbox = sandbox }

    init() throws {
        self.init(in: try Sandbox())
        try Self.archive.get().write(to: URL(fileURLWithPath: sandbox.path("team.tar")))
        try run("tar -xf team.tar; sed -i \"s|HOME|$PWD|\" ?/.git/config")
    }

    /// Runs commands that must all succeed, and returns what they print.
    @discardableResult
    func run(_ script: String, sourceLocation: SourceLocation = #_sourceLocation) throws -> String {
        let run = try sandbox.shell("set -e\n" + script)
        try #require(run.status == 0, "\(script): \(run.errors)", sourceLocation: sourceLocation)
        return run.output
    }

    /// Adds the item, if there is one, and syncs. Returns the messages of the reply.
    @discardableResult
    func sync(_ clone: String, adding title: String? = nil, sourceLocation: SourceLocation = #_sourceLocation) throws
        -> [String]
    {
        if let title { try run("sprig \(clone)/plan.json add \(title)") }
        let reply = try run("sprig --json \(clone)/plan.json sync", sourceLocation: sourceLocation)
        return try JSONDecoder().decode([[String: String]].self, from: Data(reply.utf8)).compactMap { $0["message"] }
    }

    /// Expects a sync that names the cause, and changes neither the outline nor any bare repository.
    func expectRefusal(in clone: String, saying cause: String, sourceLocation: SourceLocation = #_sourceLocation) throws
    {
        let snapshot = "cat \(clone)/plan.json; for head in */HEAD; do git -C $(dirname $head) for-each-ref; done"
        let before = try run(snapshot)
        let sync = try sandbox.sprig("\(clone)/plan.json", "sync")
        let errors = sync.errors.split(whereSeparator: \.isWhitespace).joined(separator: " ")
        #expect(sync.status == 1 && errors.contains(cause), "\(sync.output)\(errors)", sourceLocation: sourceLocation)
        #expect(try run(snapshot) == before, sourceLocation: sourceLocation)
    }

    /// Leaves `a` and `b` each with an item that the other lacks, and `a`'s on the hub.
    func diverge() throws {
        try sync("a", adding: "Theirs")
        try run("sprig b/plan.json add Ours")
    }

    func installHook(_ name: String, in clone: String, _ script: String) throws {
        // A file that this process writes cannot be run while another test's new child still has it open.
        try sandbox.write("#!/bin/sh\n\(script)\n", to: "hook")
        try run("install hook \(clone)/.git/hooks/\(name)")
    }

    /// The outline as a branch of a bare repository has it.
    func published(_ branch: String = "main", on remote: String = "hub") throws -> String {
        try run("git -C \(remote) show refs/heads/\(branch):plan.json >published.json")
        return try sandbox.shape(of: "published.json")
    }
}
