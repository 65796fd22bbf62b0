"""The cause and way out of each problem with writing a result."""

from medeval_gui.present.marking import later

OUTPUT_CAUSES = {
    "output_is_input": later("{file} would overwrite a file that is being read or written. Choose another name."),
    "output_folder_missing": later("The folder for {file} does not exist. Choose another folder."),
    "output_disk_full": later("There is no room on the disk for {file}. Free some space, or choose another disk."),
    "output_unwritable": later(
        "{file} could not be written. If it is open in another program, close it there; or choose another name or "
        "folder. Any earlier file is unchanged."
    ),
}
