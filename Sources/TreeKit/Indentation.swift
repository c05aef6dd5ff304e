/// How far each depth is indented, so that no depth passes a budget. The unit is the caller's: cells, or points.
///
/// The step is constant while the deepest row fits. Otherwise it decays exponentially, from a whole step toward none.
public struct Indentation: Hashable, Sendable {
    private let step: Int
    private let budget: Int
    private let decays: Bool
    private var firstAmbiguousDepth: Int = .max

    /// Fits indents into a budget. `deepest` is the greatest depth that will be drawn. A step or a budget below 1
    /// counts as 1.
    public init(step: Int, budget: Int, deepest: Int) {
        self.step = max(step, 1)
        self.budget = max(budget, 1)
        decays = deepest > self.budget / self.step
        guard decays else { return }
        firstAmbiguousDepth = (0..<deepest).first { offset(atDepth: $0) == offset(atDepth: $0 + 1) } ?? .max
    }

    /// The indent of a row. O(1).
    public func offset(atDepth depth: Int) -> Int {
        guard decays else { return max(depth, 0) * step }
        let left = Self.decay(Double(max(depth, 0)) * Double(step) / Double(budget))
        return Int(exactly: (Double(budget) * (1 - left)).rounded()) ?? budget
    }

    /// Whether levels share an indent from this depth down, so that a view should show the level some other way.
    public func isAmbiguous(atDepth depth: Int) -> Bool { depth >= firstAmbiguousDepth }

    /// Returns e to the power of minus `amount`, as a limit of compound steps, since the standard library has no `exp`.
    private static func decay(_ amount: Double) -> Double {
        let squarings = 26
        var value = max(1 - amount / Double(1 << squarings), 0)
        for _ in 0..<squarings { value *= value }
        return value
    }
}
