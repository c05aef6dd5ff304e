import Harness

/// Times `sync` with a task list, beside vdirsyncer with the same tasks on the same server.
enum ListBenchmark {
    static func run(count: Int) throws {
        let server = try Radicale()
        let sandbox = try Sandbox(environment: ["no_proxy": "*"])
        try server.admit(sandbox)
        for list in ["ours", "theirs"] { try server.send("MKCALENDAR", "/ana/\(list)/") }
        try sandbox.sprig(
            input: Sample(count: count, shape: .bushy).items.map { "add \($0.title.filter { $0 != "@" })\n" }.joined())
        try sandbox.sprig("caldav", "--add", server.address + "/ana/ours/")
        try sandbox.write(server.vdirsyncerSettings(for: "/ana/theirs/", folder: sandbox.path("tasks")), to: "config")
        let peer = ["vdirsyncer", "-c", "config", "sync"]
        printHeader("Syncing \(count) tasks with Radicale.", ["Work", "sprig", "vdirsyncer"])
        let upload = try Cost(of: [Sandbox.program, "sync"], in: sandbox, runs: 1) {}
        try sandbox.shell(
            "mkdir tasks; cp \(server.sandbox.path("lists/collection-root/ana/ours"))/*.ics tasks; vdirsyncer -c config discover"
        )
        printRow(["first upload", upload.description, try Cost(of: peer, in: sandbox, runs: 1) {}.description])
        let idle = try Cost.inTurns(of: [[Sandbox.program, "sync"], peer], in: sandbox, runs: 5) {}
        printRow(["idle"] + idle.map(\.description))
        let changed = try Cost.inTurns(of: [[Sandbox.program, "sync"], peer], in: sandbox, runs: 5) {
            try sandbox.shell("sprig edit 1 Task $RANDOM; sed -i \"s/^SUMMARY:/&$RANDOM/\" $(ls tasks/* | head -1)")
        }
        printRow(["one change"] + changed.map(\.description))
    }
}
