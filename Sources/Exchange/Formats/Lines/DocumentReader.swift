import Foundation
import Markup
import MinutesImport
import Outline

/// Reads a format that people write minutes and notes in, as well as lists of tasks.
protocol DocumentReader: LineReader {
    var builder: OutlineBuilder { get set }
    /// Whether a task that is marked as one makes remarks of the rest.
    static var marksImplyNotes: Bool { get }

    /// Whether the lines say for certain that sprig wrote them, so that nothing in them needs interpreting.
    static func isExport(_ lines: [Substring]) -> Bool
    /// Lines that a person typed, with what the format reads alike made alike.
    static func tidied(_ lines: [Substring]) -> [Substring]
    static func passages(of lines: [Substring], in lexicon: Lexicon, context: ImportContext) throws -> Passage
}

extension DocumentReader {
    static var marksImplyNotes: Bool { true }

    static func tidied(_ lines: [Substring]) -> [Substring] { lines }

    static func passages(of lines: [Substring], in lexicon: Lexicon, context: ImportContext) throws -> Passage {
        var reader = Self(lines: lines, today: context.today)
        reader.builder.lexicon = lexicon
        return try reader.reading(lines, context: context).builder.passages
    }

    /// The passages of minutes, with the lists and tables that the format would take for paragraphs. Code, comments and
    /// front matter must stay as they were written. Only the format knows where they are, so it reads a draft first.
    private static func mendedPassages(
        of lines: [Substring], in lexicon: Lexicon, context: ImportContext
    ) throws -> Passage {
        // Without its markers mended, a long list below a bullet would be one title, and over the limit.
        let draft = LooseMarkers.mended(in: lines)
        let root = try passages(of: draft, in: lexicon, context: context)
        let literal = Set(root.descendants.filter(\.isLiteral).map(\.line))
        let prose = lines.indices.map { literal.contains($0 + 1) ? "" : lines[$0] }
        let mended = TextTable.withBars(LooseMarkers.mended(in: prose))
        let whole = lines.indices.map { literal.contains($0 + 1) ? lines[$0] : mended[$0] }
        return whole == draft ? root : try passages(of: whole, in: lexicon, context: context)
    }

    static func readDocument(_ data: Data, context: ImportContext) throws -> Imported {
        let written = try lines(of: data)
        let isOwn = isExport(written)
        let lines = isOwn ? written : tidied(written)
        let reading = context.reading ?? (isOwn ? .tasks : nil)
        if reading ?? .minutes == .minutes,
            let reader = MinutesReader(for: lines, isPlainText: !marksImplyNotes, context: context)
        {
            let root = Result { try mendedPassages(of: lines, in: reader.lexicon, context: context) }
            // Lines that cannot be read this way get their error from the plain reading, if they are wrong there too.
            if let minutes = try (reading == nil ? try? root.get() : root.get()).flatMap(reader.read) { return minutes }
        }
        var reader = try Self(lines: lines, today: context.today).reading(lines, context: context)
        let isNotes = reading == .notes || (reading == nil && marksImplyNotes && reader.builder.marksAnOpenTask)
        if isNotes { reader.builder.readUnmarkedAsRemarks() }
        var imported = Imported(branch: try reader.finish(), remarks: reader.remarks)
        if isNotes && imported.branch.contains(where: \.element.kind.isTalk) { imported.reading = .notes }
        imported.grounds =
            context.reading != nil ? .asked : isOwn ? .exported : imported.reading == .notes ? .marksTasks : .noSigns
        return imported
    }
}
