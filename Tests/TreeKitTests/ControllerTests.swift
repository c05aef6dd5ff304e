import Synchronization
import Testing
import TreeKit

/// Node n below 100 has the children 10n and 10n + 1.
private final class Numbers: TreeSource {
    struct Offline: Error {}
    let loads = Mutex(0)
    let isOffline = Mutex(false)

    func numberOfChildren(of element: Value) -> Int? { element.id < 100 ? 2 : 0 }

    func children(of element: Value) async throws -> [Value] {
        loads.withLock { $0 += 1 }
        await Task.yield()
        if isOffline.withLock({ $0 }) { throw Offline() }
        return [0, 1].map { Value(id: element.id * 10 + $0) }
    }

    func parent(of element: Value) async throws -> Value? { element.id < 10 ? nil : Value(id: element.id / 10) }
}

@MainActor @Suite struct ControllerTests {
    private let source = Numbers()

    @Test func anObserverHearsEachBatchOnce() async throws {
        let controller = TreeController(tree: try tree(depths: [0, 1, 0]))
        var heard: [String] = []
        let observation = controller.observe { event in
            if case .didChange(let rows) = event {
                heard.append("+\(rows.inserted) -\(rows.removed)")
            } else {
                heard.append("\(event)")
            }
        }
        try controller.perform { tree in
            try tree.addChild(Value(id: 4), to: 1)
            try tree.addChild(Value(id: 5), to: nil)
        }
        try await controller.select(1)
        try await controller.select(3)
        try await controller.toggle(1)
        #expect(
            heard == [
                "willChange", "+[2, 4] -[]", "didSelect(1)", "willChange", "+[] -[1, 2]", "didCollapse(1)",
                "didSelect(3)",
                "willChange", "+[1, 2] -[]", "didExpand(1)",
            ])
        controller.removeObserver(observation)
        try controller.perform { try $0.remove(3) }
        #expect(heard.count == 10 && controller.selection == nil)
    }

    @Test func twoExpandsLoadOnce() async throws {
        let controller = try TreeController(roots: [Value(id: 1)], source: source)
        #expect(controller.numberOfChildren(of: 1) == 2 && controller.tree.count == 1)
        async let first: Void = controller.expand(1)
        async let second: Void = controller.expand(1)
        _ = try await (first, second)
        try controller.collapse(1)
        try await controller.expand(1)
        #expect(source.loads.withLock { $0 } == 1)
        #expect(controller.tree.rows.map(\.id) == [1, 10, 11])
    }

    @Test func aFailedLoadCanBeRetried() async throws {
        let controller = try TreeController(roots: [Value(id: 1)], source: source)
        source.isOffline.withLock { $0 = true }
        await #expect(throws: Numbers.Offline.self) { try await controller.expand(1) }
        #expect("\(controller.loadState(of: 1))".hasPrefix("failed") && controller.tree.node(1)?.isCollapsed == true)
        source.isOffline.withLock { $0 = false }
        try await controller.toggle(1)
        #expect(controller.tree.rows.count == 3)
    }

    @Test(arguments: [true, false]) func aNodeChangedWhileLoadingStaysSo(removes: Bool) async throws {
        let controller = try TreeController(roots: [Value(id: 1)], source: source)
        let expansion = Task { try await controller.expand(1) }
        while "\(controller.loadState(of: 1))" == "notLoaded" { await Task.yield() }
        if removes { try controller.perform { try $0.remove(1) } } else { try controller.collapse(1) }
        try await expansion.value
        #expect(controller.tree.count == (removes ? 0 : 3) && controller.tree.rows.count == (removes ? 0 : 1))
    }

    @Test func aRootGetsItsParentLater() async throws {
        let controller = try TreeController(roots: [Value(id: 11)], source: source)
        try await controller.expand(11)
        #expect(try await controller.loadParent(of: 11) == 1)
        #expect(controller.tree.rows.map(\.id) == [1, 11, 110, 111])
        try await controller.expand(1)
        #expect(controller.tree.rows.map(\.id) == [1, 10, 11, 110, 111])
        #expect(try await controller.loadParent(of: 1) == nil)
    }
}
