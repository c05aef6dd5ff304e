import Foundation

/// How far each depth is indented so that it never passes a budget.
///
/// The step is two cells while that fits. Otherwise it decays exponentially, from two cells toward none.
package struct Indentation: Sendable {
    private static let step: Int = 2

    private let budget: Int
    private let decays: Bool
    /// From here down, neighbouring levels share an indent and need their numbers.
    private var firstCrowdedDepth: Int = .max

    package init(budget: Int, deepest: Int) {
        self.budget = max(budget, 1)
        decays = deepest * Self.step > self.budget
        firstCrowdedDepth = (0..<deepest).first { cells(atDepth: $0) == cells(atDepth: $0 + 1) } ?? .max
    }

    package func cells(atDepth depth: Int) -> Int {
        guard decays else { return depth * Self.step }
        return Int((Double(budget) * (1 - exp(-Double(depth * Self.step) / Double(budget)))).rounded())
    }

    package func needsNumber(atDepth depth: Int) -> Bool { depth >= firstCrowdedDepth }
}
