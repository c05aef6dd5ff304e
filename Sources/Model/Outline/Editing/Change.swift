/// What has just happened to an outline. Every cache is kept up from this one record.
package enum Change {
    /// Items were made, changed, moved or deleted. The same edits make the undo step and the rows of `--json`.
    case edits([Edit])
    /// Every item is as it was, but rows may not be: something was folded, or a failed change was taken back.
    case rows
    /// The outline was read again, so nothing is known of it.
    case everything
}
