"""Why a row is left out."""

from enum import IntEnum


class Reason(IntEnum):
    """Its lower-case name is the code in JSON. Saved studies hold the numbers. A row in use has 0."""

    TRUTH_MISSING = 1
    TRUTH_OTHER = 2
    SCORE_MISSING = 3
    SCORE_TEXT = 4
    SUMMARY_ROW = 5
    UNMATCHED = 6
    DUPLICATE_ID = 7
    FILTERED = 8
    FILTER_UNKNOWN = 9
    PATIENT_MISSING = 10
    SAME_PATIENT = 11
    HIDDEN = 12
    COUNT_MISSING = 13
    COUNT_ZERO = 14
    RETURNING = 15
    COLUMN_ABSENT = 16
    NO_DATE_NEAR = 17
    CONFLICT = 18
    UNRESOLVED = 19
    UNSETTLED = 20
    """A conflict that has not been asked about yet. It never reaches a cohort."""
    LEFT_OUT_OF_JOIN = 21
    NOT_SAMPLED = 22
    UNANSWERED = 23
    CANNOT_TELL = 24
    TOO_FEW_RATINGS = 25
    READ_UNPLACED = 26
    READ_REPEATED = 27
    READ_CONFLICT = 28
    NOT_A_CLASS = 29
    CALL_MISSING = 30


FILTERED = (Reason.FILTERED, Reason.FILTER_UNKNOWN)
UNVERIFIED = (
    Reason.TRUTH_MISSING,
    Reason.UNMATCHED,
    Reason.COLUMN_ABSENT,
    Reason.NO_DATE_NEAR,
    Reason.LEFT_OUT_OF_JOIN,
    Reason.NOT_SAMPLED,
)
"""Why a row may lack a truth that no one has sought."""
UNDECIDED = (Reason.TRUTH_OTHER, Reason.DUPLICATE_ID, Reason.CONFLICT, Reason.UNRESOLVED, Reason.CANNOT_TELL)
"""Why it may lack one though it was reviewed."""
GAPS = (Reason.UNMATCHED, Reason.DUPLICATE_ID, *(reason for reason in Reason if reason >= Reason.COLUMN_ABSENT))
"""Why a step may leave a cell empty."""
