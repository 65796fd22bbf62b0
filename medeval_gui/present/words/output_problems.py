"""The cause and way out of each problem with writing a result."""

from medeval_gui.present.words.marking import later

OUTPUT_CAUSES = {
    "output_is_input": later("{file} would overwrite a file that is being read or written. Choose another name."),
    "outputs_partly_written": later(
        "Not every file could be written. These are new, and the others are unchanged: {files}. Close the files in "
        "other programs, and write them all again."
    ),
    "study_changed_on_disk": later(
        "{file} was changed by another window or program after you opened or saved it here."
    ),
    "keyword_unclear": later("{keyword} takes {kind}."),
    "output_folder_missing": later("The folder for {file} does not exist. Choose another folder."),
    "output_disk_full": later("There is no room on the disk for {file}. Free some space, or choose another disk."),
    "output_unwritable": later(
        "{file} could not be written. If it is open in another program, close it there; or choose another name or "
        "folder. Any earlier file is unchanged."
    ),
}
