import Foundation
import Harness
import Testing

extension StorageTests {
    /// Where sprig keeps things, and folders that are out of the ordinary.
    @Suite struct Folders {
        private let sandbox: Sandbox

        init() throws { sandbox = try Sandbox() }

        @Test(arguments: ["~/here", "here", "./here", "~"]) func aRelativeXDGValueIsIgnored(value: String) throws {
            let run = try sandbox.shell(
                """
                export XDG_STATE_HOME='\(value)' XDG_DATA_HOME='\(value)' SPRIG_FILE=
                sprig add A >/dev/null && sprig demo show >/dev/null && ls . .local/*/sprig | cut -c1-12
                """)
            #expect(run.output == ".:\n\n.local/share\ndemo.json\noutline.json\n\n.local/state\noutline.json\n")
        }

        @Test func aRelativeHomeIsNoTrap() throws {
            #expect(try sandbox.sprig("add", "A", environment: ["HOME": "~"]).status == 0)
        }

        @Test func theStateFolderKeepsItsName() throws {
            // The name depends on the whole path, so this one is fixed. Listing backups creates nothing.
            let folder = ".local/state/sprig/a plan whose name is longer than forty c-y6fgzn7eqz6jd/backups"
            try sandbox.shell(
                "sprig add A; mkdir -p '\(folder)'; cp outline.json '\(folder)/20261218T120000.000000Z.json'")
            let run = try sandbox.sprig(
                "-f", "/nonexistent/a plan whose name is longer than forty characters.json", "backups", "--json")
            #expect(run.output.contains("20261218T120000.000000Z.json"), "\(run.output)\(run.errors)")
        }

        @Test(arguments: ["add B", "export -o drop/out.md", "merge outline.json drop/plan.json outline.json"])
        func aFolderThatCannotBeFlushedIsNoFailure(command: String) throws {
            // Root may read anywhere, so the program runs as nobody, from a copy that nobody can reach.
            let program = (getuid() == 0 ? "setpriv --reuid=65534 --regid=65534 --clear-groups " : "") + "./program"
            let run = try sandbox.shell(
                """
                cp \(Sandbox.program) program; mkdir drop; chmod 777 . drop
                \(program) add A; \(program) drop/plan.json add A; chmod 333 drop
                \(program) -f drop/plan.json \(command); status=$?; chmod 755 drop; exit $status
                """)
            #expect(run.status == 0 && (run.output + run.errors).contains("is saved, but"), "\(run.errors)")
            #expect(try sandbox.shape(of: "drop/plan.json") == (command == "add B" ? "A,B" : "A"))
        }
    }
}
