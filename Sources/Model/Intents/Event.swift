import Outline

/// What happened, with all that a reply needs to say of it. A `parent` is nil at the top level.
///
/// It is indirect, as are an outcome's other large parts, because copying them made a long script a fifth slower.
package indirect enum Event {
    // Writing.
    case added(Item, parent: Item?)
    /// Lines became `count` items, the first of them in `parent`. The next line goes to `next`.
    case addedLines(count: Int, parent: Item?, next: InsertionPoint)
    case nothingAdded
    /// The items that a run of `scribe` made.
    case tookNotes([Item])
    /// The item with this id has a new title. `days` is the item, if fields were typed too.
    case retitled(Int, days: Item?)
    case titleKept(Int)
    /// The two items that one has become.
    case split(Item, Item)
    /// The item with this id is now part of another, which is given as it was before.
    case joined(Int, to: Item, clashes: [Clash])
    case wroteNote(Int, WriteNote.Effect)
    /// Fields were set. `days` is the last item, if a day was among them. `unmarked` has the ids of the items that were
    /// given `private:no`.
    case changed(Subject, days: Item?, unmarked: [Int])
    case changedKind(count: Int, to: Item.Kind)
    /// The selection has only meetings and records, whose kind is fixed.
    case kindKept

    // Finishing.
    case setStatus(StatusChange)
    /// The selection has only remarks and records.
    case nothingToTick
    case deleted(Deletion)
    case archived(count: Int)
    case restored(Subject)

    // Arranging.
    case moved(Subject, index: Int, parent: Item?)
    /// Subtrees went to the outline of this name, where the first now has the id `first`. The `reverted` items stay too, with
    /// the words that the team has.
    case sentAway(Subject, to: String, first: Int?, parent: Item?, reverted: [Int])
    /// Subtrees came from another outline, and have these ids.
    case received([Int], parent: Item?)
    case noneToMove
    case alreadyThere
    case dragCancelled
    case sorted(count: Int, parent: Item?, by: SortKey, isReversed: Bool, hasChanged: Bool)
    case duplicated([Int], as: [Int], parent: Item?)
    /// Subtrees were copied for pasting, or with a deletion were cut.
    case clipped(Clipping, Deletion?)
    case pasted(count: Int)
    /// Subtrees were written as text, for the terminal's clipboard.
    case wroteForClipboard(String, count: Int, privateCount: Int)

    // Looking.
    /// Folds changed. `folds` has true if anything was to be folded, and false if anything was to be unfolded.
    case folded(Subject, folds: Set<Bool>)
    case nothingToFold(Subject)
    case wentTo(Item)
    /// Another outline has come into use.
    case switched(to: String?, path: String)
    case endedSearch(wasInForce: Bool)

    // Meeting and planning.
    /// A meeting was added. `carried` is what it took over from an earlier meeting of its title, if that was asked for.
    case startedMeeting(Item, carried: (count: Int, from: Item)?)
    /// A meeting was brought up to date with a calendar.
    case updatedMeeting(Item)
    /// A calendar has cancelled something, for which these meetings were dropped.
    case calledOff([Int])
    case carriedOver(NextMeetingResult, to: Item)
    /// Minutes were corrected, each in so many actions.
    case amended([(meeting: Item, count: Int)])
    /// The meeting whose attendance was asked for or changed.
    case attendance(Item)
    case reassigned(count: Int, from: String, to: String, among: Reassign.Scope)
    case renamed(Mention, to: Mention, count: Int)
    /// Mirrors with these ids were made of the subject.
    case mirrored(Subject, as: [Int], parent: Item?)
    /// Days were put off. `undated` counts the items that had no day, and `overdue` those whose day is still past.
    case postponed(Subject, undated: Int, overdue: Int)

    // Exchanging and going back.
    case imported(Import.Batch, ImportJoin.Result, isRehearsal: Bool)
    /// What had changed on task lists was merged.
    case tookFromLists
    case merged(name: String, added: Int, changed: Int, remarks: [Notice])
    case replayed(label: String, isUndoing: Bool)
}

extension Event {
    /// Whether the words that it put in the outline are the person's own.
    var hasTypedText: Bool {
        switch self {
        case .added, .addedLines, .retitled, .split, .joined, .wroteNote, .changed, .startedMeeting: true
        default: false
        }
    }

    var isMerge: Bool { if case .merged = self { true } else { false } }

    /// Whether a person changed or deleted items here and now, as opposed to merging or going back.
    var isPersonsChange: Bool {
        switch self {
        case .merged, .tookFromLists, .replayed, .renamed, .carriedOver, .clipped: false
        default: true
        }
    }

    /// Whether a person chose the values and places that it changed, which settles any dispute over those.
    var isPersonsChoice: Bool {
        switch self {
        case .retitled, .wroteNote, .changed, .changedKind, .setStatus, .moved, .postponed: true
        default: false
        }
    }
}
