import FoundationEssentials
import Glibc
import Intents
import Outline
import Storage

/// The outlines that one run of the program can work on: the one that it was started on, and those that have names.
///
/// One is in use, and plain ids are its own. Work on another is a visit, during which that one is `current`.
package final class Library {
    /// What the outline that the program was started on is called, if it has no other name.
    private static let homeName: String = "home"

    package let home: OutlineStore
    package private(set) var inUse: OutlineStore
    package private(set) var current: OutlineStore

    private let locations: Locations
    /// The outlines that have been opened besides `home`.
    private var others: [OutlineStore] = []
    /// The names as they were last read, and the stamp that their file had then.
    private var cachedNames: (stamp: FileStamp?, names: OutlineNames)?
    /// The outline of each step that this run has made or undone.
    private var steps: (done: [OutlineStore], undone: [OutlineStore]) = ([], [])
    /// Why each outline could not be read, by its real path, and what its file was like then.
    private var failures: [String: (stamp: FileStamp?, warning: String)] = [:]

    package init(home: OutlineStore, locations: Locations) {
        self.home = home
        self.locations = locations
        inUse = home
        current = home
    }

    /// Each name with its file. `home` is among them if it has no other name, once anything else has one.
    package var names: [(name: String, path: String)] {
        let entries = savedNames.entries
        let needsName = !entries.isEmpty && !entries.contains { home.file.isSameFile(as: $0.path) }
        let spare = sequence(first: Self.homeName) { $0 + "-" }.first { name in !entries.contains { $0.name == name } }
        return (needsName ? [(spare ?? Self.homeName, home.file.path)] : []) + entries
    }

    /// The outline that has a name, which is not read yet. Two names for one file give the same one.
    package func store(named name: String) -> OutlineStore? {
        allNames.first { $0.name == name.lowercased() }.map { store(at: $0.path) }
    }

    /// The user's own outline, for what is not to be in `shared`: the one called home, or else the usual one.
    package func ownStore(besides shared: OutlineStore) -> OutlineStore? {
        let paths = [store(named: Self.homeName)?.file.path, locations.defaultOutline, locations.usualOutline]
        return paths.compactMap { $0 }.first { !shared.file.isSameFile(as: $0) }.map(store(at:))
    }

    /// The names, with `home` for the usual outline if the program was started on another and nothing else is called so.
    private var allNames: [(name: String, path: String)] {
        let names = names
        let path = [locations.defaultOutline, locations.usualOutline].first { !home.file.isSameFile(as: $0) }
        guard let path, !names.contains(where: { $0.name == Self.homeName }) else { return names }
        return names + [(Self.homeName, path)]
    }

    private func store(at path: String) -> OutlineStore {
        if let open = ([home] + others).first(where: { $0.file.isSameFile(as: path) }) { return open }
        let store = OutlineStore(path: path, state: EditorState(today: home.state.today), locations: locations)
        store.file.report = home.file.report
        store.file.lockPatience = home.file.lockPatience
        store.isExpected = true
        store.state.takeSettings(from: home.state)
        store.state.name = self.name(of: store)
        others.append(store)
        return store
    }

    /// An outline's first name.
    package func name(of store: OutlineStore) -> String? { allNames.first { store.file.isSameFile(as: $0.path) }?.name }

    /// What the user knows a file as, if it is an outline that has a name, is open, or is opened by default.
    package func name(ofOutlineAt path: String) -> String? {
        let known =
            names + [(Self.homeName, home.file.path), ("that sprig opens by default", locations.defaultOutline)]
            + others.map { ("that is open here", $0.file.path) }
        return known.first { Files.isSame($0.path, as: path) }?.name
    }

    /// Gives a name to a file, or with nil takes the name away.
    package func setName(_ typed: String, for file: String?) throws {
        let name = try OutlineNames.name(typed)
        guard file != nil || savedNames.entries.contains(where: { $0.name == name }) else { throw unknown(typed) }
        let path = file.map { URL(fileURLWithPath: locations.expanding($0)).standardized.path }
        try savedNames.save(name, as: path)
        cachedNames = nil
    }

    package func unknown(_ name: String) -> SprigError {
        let advice =
            names.isEmpty
            ? "`outlines --add NAME FILE` names one" : "there is " + listed(names.map(\.name), joiner: "and")
        return SprigError("no outline is called \(name.quoted); \(advice)")
    }

    /// Makes an outline the one that plain ids are in.
    package func use(_ store: OutlineStore) {
        inUse = store
        visit(store)
    }

    /// Makes an outline the current one, for the time being.
    package func visit(_ store: OutlineStore) {
        if store !== current { store.state.takeSettings(from: current.state) }
        store.state.qualifier = store === inUse ? nil : name(of: store)
        current = store
    }

    /// Reads every outline once, and returns them with the one in use first. Each that cannot be read has a warning of
    /// one line instead.
    package func readAll(in transaction: Transaction? = nil) -> (stores: [OutlineStore], warnings: [String]) {
        var stores = [inUse]
        var warnings = savedNames.problems
        var seen = [inUse]
        for (name, _) in names {
            guard let store = store(named: name), !seen.contains(where: { $0 === store }) else { continue }
            seen.append(store)
            if let warning = read(store, named: name, in: transaction) {
                warnings.append(warning)
            } else {
                stores.append(store)
            }
        }
        for store in stores where store !== current {
            store.state.takeSettings(from: current.state)
            store.state.qualifier = store === inUse ? nil : name(of: store)
        }
        return (stores, warnings)
    }

    /// Notes that a step has been made in the current outline.
    package func noteStep() { steps = (steps.done.suffix(UndoLog.stepLimit) + [current], []) }

    /// Moves items from the current outline to another, as one step. `prepare` gets the current outline once it is locked.
    package func transfer(to target: OutlineStore, in transaction: Transaction, _ prepare: (Outline) throws -> Transfer)
        throws -> Outcome
    {
        target.state.takeSettings(from: current.state)
        let outcome = try transaction.companion(on: current).transfer(
            to: transaction.companion(on: target), named: name(of: target) ?? target.file.path, prepare)
        if !outcome.edits.isEmpty { noteStep() }
        return outcome
    }

    /// Undoes what this run did last, or redoes what it undid last, and visits the outline where that was. With nothing of
    /// its own, it takes the last step of the outline in use.
    package func replay(undoing: Bool, in transaction: Transaction) throws -> Outcome {
        // A step that is refused is not tried again, or it would stand in the way of every other outline's.
        let store = (undoing ? steps.done.popLast() : steps.undone.popLast()) ?? inUse
        visit(store)
        let outcome = try transaction.companion(on: store).replay(undoing: undoing) {
            transaction.companion(on: self.store(at: $0))
        }
        if undoing { steps.undone.append(store) } else { steps.done.append(store) }
        return outcome
    }

    private var savedNames: OutlineNames {
        let stamp = FileStamp(path: locations.outlineNames)
        if let cachedNames, cachedNames.stamp == stamp { return cachedNames.names }
        let names = OutlineNames(in: locations)
        cachedNames = (stamp, names)
        return names
    }

    /// Reads an outline, and returns a warning if that fails. One that failed is not tried again until its file
    /// changes.
    private func read(_ store: OutlineStore, named name: String, in transaction: Transaction?) -> String? {
        let stamp = FileStamp(path: store.file.path)
        if stamp == nil && !store.hasUnsavedChanges {
            return store === home && !store.file.exists
                ? nil : "left out \(name), since there is no file \(store.file.path)"
        }
        if let failure = failures[store.file.realPath], failure.stamp == stamp { return failure.warning }
        do {
            if let transaction {
                try transaction.companion(on: store).refresh()
            } else {
                try store.transact { try $0.refresh() }.result.get()
            }
            return nil
        } catch {
            let warning = "left out \(name): \("\(error)".lines[0])"
            // Permissions can be mended without a change to the stamp, and are quick to try again.
            if access(store.file.path, R_OK) == 0 { failures[store.file.realPath] = (stamp, warning) }
            return warning
        }
    }
}
