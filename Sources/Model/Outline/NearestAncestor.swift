/// Finds the nearest item of some sort above others. It remembers its walks, so many deep items cost one walk up.
package struct NearestAncestor {
    private let isWanted: (Item) -> Bool
    private var known: [Int: Int?] = [:]

    package init(where isWanted: @escaping (Item) -> Bool) { self.isWanted = isWanted }

    /// The nearest wanted item at or above `start`. The outline's shape must not change between calls.
    package mutating func from(_ start: Int?, in outline: Outline) -> Item? {
        var walked: [Int] = []
        var current = start
        while let id = current, let item = outline[id], !isWanted(item) {
            if let answer = known[id] {
                current = answer
                break
            }
            walked.append(id)
            current = outline.parent(of: id)
        }
        for id in walked { known[id] = .some(current) }
        return current.flatMap { outline[$0] }
    }
}
