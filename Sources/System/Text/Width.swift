import CGlibcExtras
import Glibc

extension Character {
    /// How many cells of a terminal it takes. A joined emoji takes two, however many scalars it has.
    package var cells: Int {
        if isASCII { return 1 }
        let joinsEmoji = unicodeScalars.dropFirst().contains { $0 == "\u{FE0F}" || $0.properties.isEmoji }
        if joinsEmoji, let first = unicodeScalars.first, first.properties.isEmoji { return 2 }
        _ = useUTF8
        return unicodeScalars.reduce(0) { total, scalar in
            // An emoji that is newer than the C library is wide, like the others.
            let width = Int(wcwidth(wchar_t(scalar.value)))
            return total + (width >= 0 ? width : scalar.properties.isEmojiPresentation ? 2 : 1)
        }
    }
}

/// Reading this sets a UTF-8 locale, once. In any other, widths are wrong and libedit drops what is not ASCII.
package let useUTF8: Void = {
    setlocale(LC_CTYPE, "")
    if String(cString: nl_langinfo(nl_item(CODESET))) != "UTF-8" { setlocale(LC_CTYPE, "C.UTF-8") }
}()
