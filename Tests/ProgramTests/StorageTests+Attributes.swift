import CGlibcExtras
import Foundation
import Harness
import Testing

extension StorageTests {
    /// The ACL and other extended attributes, when a save or a sync replaces the file.
    @Suite struct Attributes {
        private static let accessList: String = "system.posix_acl_access"
        /// `user::rw- user:0:rw- group::--- mask::rw- other::---`, as Linux stores it: a version, then for each entry a
        /// tag, its rights and an id.
        private static let acl: [UInt8] = [
            [2, 0, 0, 0], [1, 0, 6, 0, 255, 255, 255, 255], [2, 0, 6, 0, 0, 0, 0, 0], [4, 0, 0, 0, 255, 255, 255, 255],
            [16, 0, 6, 0, 255, 255, 255, 255], [32, 0, 0, 0, 255, 255, 255, 255],
        ].flatMap { $0 }

        private static var areSupported: Bool {
            guard let sandbox = try? Sandbox() else { return false }
            return withExtendedLifetime(sandbox) {
                setxattr(sandbox.folder, "user.label", "team", 4, 0) == 0
                    && setxattr(sandbox.folder, accessList, acl, acl.count, 0) == 0
            }
        }

        private let team: Team
        private let outline: String

        init() throws {
            team = try Team()
            outline = team.sandbox.path("b/plan.json")
            try team.sync("a", adding: "Theirs")
        }

        private func attribute(_ name: String) -> [UInt8]? {
            var value = [UInt8](repeating: 0, count: 256)
            let size = getxattr(outline, name, &value, value.count)
            return size < 0 ? nil : Array(value.prefix(size))
        }

        @Test(.enabled(if: areSupported), arguments: ["add B", "sync", "recover"]) func theyOutliveTheFile(
            command: String
        ) throws {
            try team.run("sprig b/plan.json add Ours")
            try #require(setxattr(outline, Self.accessList, Self.acl, Self.acl.count, 0) == 0)
            try #require(setxattr(outline, "user.label", "team", 4, 0) == 0)
            try team.run("sprig b/plan.json \(command)")
            #expect(attribute(Self.accessList) == Self.acl)
            #expect(attribute("user.label") == Array("team".utf8))
        }

        @Test(.enabled(if: areSupported), arguments: ["add B", "sync"]) func theFoldersDefaultIsNotPickedUp(
            command: String
        ) throws {
            let folder = team.sandbox.path("b")
            try #require(setxattr(folder, "system.posix_acl_default", Self.acl, Self.acl.count, 0) == 0)
            #expect(
                try team.run("chmod 640 b/plan.json; sprig b/plan.json \(command) >said; stat -c %a b/plan.json")
                    == "640\n")
            #expect(attribute(Self.accessList) == nil)
        }
    }
}
