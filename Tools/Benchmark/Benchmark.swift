/// `Benchmark [PART...] [SIZE...]` prints Markdown tables. By default it runs every part.
@main
enum Benchmark {
    static func main() throws {
        let arguments = CommandLine.arguments.dropFirst()
        let parts = arguments.filter { Int($0) == nil }
        let given = arguments.compactMap { Int($0) }
        let sizes = given.isEmpty ? [1_000, 10_000, 100_000, 1_000_000] : given
        let wants = { (part: String) in parts.isEmpty || parts.contains(part) }
        if parts == ["large-tree"] { return try TreeBenchmark.runLarge() }
        if parts == ["first-tree"] { return try TreeBenchmark.runFirst() }
        let largest = sizes.last { $0 <= 100_000 } ?? 100_000
        if wants("peers") { try OpeningBenchmark.compareWithPeers(sizes: sizes) }
        if wants("outlines") { try OpeningBenchmark.compareSeveralOutlines() }
        if wants("history") { try HistoryBenchmark.run() }
        if wants("privacy") { try PrivacyBenchmark.run(count: largest) }
        if wants("import") { try ImportBenchmark.run(count: largest) }
        if wants("lists") { try ListBenchmark.run(count: 1_000) }
        if wants("repl") { try REPLBenchmark.run(sizes: sizes) }
        if wants("screen") { try ScreenBenchmark.run(count: largest) }
        if wants("tree") { try TreeBenchmark.run() }
        if wants("growth") { try GrowthBenchmark.run(sizes: sizes) }
    }
}
