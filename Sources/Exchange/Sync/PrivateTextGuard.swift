import FoundationEssentials
import Glibc
import Outline
import Storage

/// Stops a sync that would send private text which nobody has agreed to send.
package struct UnagreedText: Error {
    package let unsent: UnsentText
}

/// Knows which private text this clone may send: what the team has already, and what a person has said yes to.
final class PrivateTextGuard {
    /// The setting that `sync --with-private` leaves. Its value is not `true`, which one yes used to leave too.
    private static let setting: (key: String, value: String) = ("sprig.withPrivate", "always")

    private let git: GitRepository
    private var cached: (commit: String, outline: Outline)?

    init(in git: GitRepository) { self.git = git }

    /// The file that has a digest of each item that was agreed to, so that the yes outlasts a push that fails.
    private var agreementPath: String { git.internalPath("sprig-agreed-" + UID.derived(from: git.file)) }

    private var agreed: Set<String> {
        Set(String(decoding: (try? Files.read(agreementPath)) ?? Data(), as: UTF8.self).words.map(String.init))
    }

    func agreeForGood() throws {
        try git.require(
            ["config", "--local", Self.setting.key, Self.setting.value], else: "cannot set \(Self.setting.key)")
    }

    func agree(to items: [Item]) throws {
        try Files.write(Array(agreed.union(items.map(\.digest)).sorted().terminated.utf8), to: agreementPath)
    }

    /// Throws `UnagreedText` if an outline has private text that may not go. `sent` finds the team's commit.
    func check(_ outline: Outline, against sent: () throws -> String?) throws {
        guard outline.mayHavePrivateItems, try git.answer("config", Self.setting.key) != Self.setting.value else {
            return
        }
        let shared = try sent().map(self.outline) ?? Outline()
        if let unsent = UnsentText(in: outline, sharedAs: shared, agreed: agreed) { throw UnagreedText(unsent: unsent) }
    }

    /// Whether this outline may go as `head` has it, although it is another one that is being synced. It may not if it
    /// has private text, or if its file has since made some of its text private or taken that back.
    func mayGoAlong(asIn head: String, onto tip: String?) throws -> Bool {
        guard let committed = try git.outline(in: head) else { return true }
        let current = (try? OutlineFile.read("\(git.root)/\(git.file)")) ?? Outline()
        do {
            for version in [committed, current] { try check(version) { tip } }
        } catch is UnagreedText {
            return false
        }
        return try committed.texts.subtracting(current.texts).isSubset(of: tip.map(outline)?.texts ?? [])
    }

    /// The items that are marked private now, and that the team has had as public ones.
    func newlyMarked(in outline: Outline, since sent: () throws -> String?) throws -> [Int] {
        guard outline.mayHavePrivateItems, let shared = try sent().map(self.outline) else { return [] }
        let secrecy = Secrecy()
        return outline.descendants(of: nil) { item in
            guard item.isPrivate && !item.isMirror, let id = shared.id(ofUID: item.uid) else { return false }
            return !secrecy.hides(id, in: shared)
        }.map(\.id)
    }

    private func outline(in commit: String) throws -> Outline {
        if let cached, cached.commit == commit { return cached.outline }
        let outline = try git.outline(in: commit) ?? Outline()
        cached = (commit, outline)
        return outline
    }
}

/// An outline's file as its team has it, for telling someone that marking an item comes too late.
package struct SentOutline {
    private var text: Data = Data()

    /// Reads the upstream's file. Outside git, and if git fails, the team is taken to have nothing.
    package init(of file: OutlineFile, environment: [String: String]) {
        let folders = sequence(first: file.realPath.folder) { $0 == "/" ? nil : $0.folder }
        guard folders.contains(where: { access($0 + "/.git", F_OK) == 0 }),
            let git = try? GitRepository(around: file.realPath, environment: environment),
            let commit = try? LocalBranch(in: git).upstream().lastMerged()
        else { return }
        text = (try? git.contents(in: commit).output) ?? Data()
    }

    package func has(_ item: Item) -> Bool {
        text.withUnsafeBytes { findBytes(Array("\"\(item.uid)\"".utf8), in: $0) != nil }
    }
}
