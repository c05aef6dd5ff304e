import Harness
import Outline
import Testing

/// What works on bytes for speed, against the same done plainly.
@Suite struct BytesTests {
    @Test(arguments: 0..<4) func wordsAndEdgesAreThoseOfTheScalars(seed: Int) {
        var random = SeededRandom(seed: seed)
        let spaces = (0..<0x4000).compactMap(Unicode.Scalar.init).filter(\.properties.isWhitespace)
        let alphabet = Array(spaces) + "ab©é‐—あ、\u{301}\u{200B}😀".unicodeScalars
        for _ in 0..<500 {
            let scalars = (0..<random.below(7)).map { _ in random.pick(alphabet) }
            let text = Substring(String(String.UnicodeScalarView(["x"] + scalars)).unicodeScalars.dropFirst())
            let pieces = scalars.split(omittingEmptySubsequences: false, whereSeparator: \.isSpace).map(Array.init)
            let trimmed = scalars.drop(while: \.isSpace).reversed().drop(while: \.isSpace).reversed()
            #expect(text.words.map { Array($0.unicodeScalars) } == pieces.filter { !$0.isEmpty })
            #expect([text.firstWord, text.lastWord].map { Array($0.unicodeScalars) } == [pieces.first, pieces.last])
            #expect(text.trimmed.unicodeScalars.elementsEqual(trimmed) && text.isBlank == trimmed.isEmpty)
            #expect(text.trimmedEnd.trimmedStart.unicodeScalars.elementsEqual(trimmed))
        }
    }

    @Test func theScalarThatGrowsMostIsFoldedWhole() {
        #expect(foldedForSearch("A\u{FDFA}É") == Array("aصلى الله عليه وسلمe".utf8))
    }

    @Test(arguments: 0..<4) func aUIDFindsItsItemThroughDeletesAndUndos(seed: Int) throws {
        var random = SeededRandom(seed: seed)
        var outline = Outline()
        var everSeen: Set<String> = []
        for _ in 0..<150 {
            switch outline.tree.isEmpty ? 0 : random.below(3) {
            case 0: try outline.add(random.hostileBranch(count: 4), at: outline.end(of: nil))
            default: try outline.delete(random.pick(outline.items).id)
            }
            everSeen.formUnion(outline.items.map(\.uid))
            if random.below(3) == 0 { try outline.rollBack() } else { _ = outline.takeEdits() }
            let ids = Dictionary(uniqueKeysWithValues: outline.items.map { ($0.uid, $0.id) })
            try #require(everSeen.allSatisfy { outline.id(ofUID: $0) == ids[$0] })
        }
    }
}
