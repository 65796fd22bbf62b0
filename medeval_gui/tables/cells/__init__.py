"""What the text of a cell stands for, however it was typed."""
