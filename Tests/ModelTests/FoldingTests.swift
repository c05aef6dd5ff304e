import Foundation
import Outline
import Testing

@Suite struct CaseFoldingTests {
    /// Foundation has tables of its own. A text must be found by the form that those give it.
    @Test func everyCharacterFoldsAsFoundationHasIt() {
        let scalars = (0x80..<0x20000).compactMap(Unicode.Scalar.init).filter { ($0.properties.age?.major ?? 99) <= 15 }
        let different = scalars.filter { scalar in
            let plain = String(scalar).decomposedStringWithCompatibilityMapping.folding(
                options: .caseInsensitive, locale: nil)
            return foldedForSearch(plain) != foldedForSearch(String(scalar))
        }
        #expect(different == [] && scalars.count > 80_000)
    }
}
