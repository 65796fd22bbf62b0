"""Which columns could be the truth, and which of them plainly is."""

import re
from collections.abc import Sequence

from medeval_gui.tables.cells.categories import categories
from medeval_gui.tables.cells.column import as_cells
from medeval_gui.tables.roles.column_names import (
    ADJUDICATOR_WORDS,
    CALL_WORDS,
    CONSENSUS_WORDS,
    DISEASE_WORDS,
    SCORE_WORDS,
    SURVIVAL_WORDS,
    VAGUE_TRUTH_WORDS,
    Claim,
    claim_of,
    is_clerical,
    is_named_for,
    is_reader,
    is_setting,
    means_diseased,
)
from medeval_gui.tables.roles.findings import all_findings, likely_separator
from medeval_gui.tables.roles.samples import Sample, is_recoding
from medeval_gui.tables.table import Table

_FEW_VALUES = 10
_PROCESS = re.compile(
    r"ok|success(ful)?|succeeded|fail(ed|ure)?|error|done|completed?|finished|processed|final(ized)?|cancell?ed|timeout"
    r"|成功|失[敗败]|[已未]?完成|[錯错][誤误]|取消|[已未][處处]理"
)
_DENIAL = re.compile(r"^(?:(?:no|not|non|without|with)[ -]|[沒没未]?有|[無无非未])")
_DEATH = re.compile(r"died|dead|death|mortality|deceased|expire.flag|死亡")
_FLAG = re.compile(r"\bflag\b")
_REPORTED = re.compile(r"report|result|read|impression|finding|[報报]告|[結结]果|判[讀读]|[診诊][斷断]|所[見见]")


def truth_claim(sample: Sample) -> Claim | None:
    """Return how plainly its name says that it is the truth, or `None` where the name says that it is not."""
    name, claim = sample.name, claim_of(sample.name)
    if is_clerical(name) or SCORE_WORDS.search(name):
        return None
    if claim is Claim.REFERENCE:
        return claim
    if CALL_WORDS.search(name) and claim < Claim.LABEL and not _is_a_record_of_death(name):
        return None
    if is_setting(name) and not (claim > Claim.STATUS and _is_where_it_was_found(name)):
        return None
    if means_diseased(name) is False and sample.is_pair:  # 1 in `is_normal` would be read as diseased
        return None
    return Claim.NONE if is_reader(name) else claim


def could_be_truth(sample: Sample) -> bool:
    """Return whether its name and values allow it. The weaker the name, the plainer the values must be."""
    claim, keys = truth_claim(sample), sample.keys
    if claim is None or not keys or _is_measured(sample):
        return False
    if claim > Claim.STATUS:
        return True
    if any(_PROCESS.fullmatch(key) for key in keys):
        return False
    if sample.is_pair:
        return len(keys) == 2 or claim is Claim.STATUS or len(sample.texts) > 100
    if claim is Claim.STATUS and len(keys) == 2:
        return True
    if VAGUE_TRUTH_WORDS.search(sample.name):
        return sample.has_class_word or "no finding" in keys or bool(listed_findings(sample))
    return len(keys) <= 4 and (sample.has_class_word or _is_pair_with_doubts(sample))


def is_plain_truth(sample: Sample) -> bool:
    """Return whether it is a truth by its name too, so that readers beside it are only compared with it."""
    named = bool(truth_claim(sample) or DISEASE_WORDS.search(sample.name))
    return named and could_be_truth(sample) and not _is_opinion(sample)


def listed_findings(sample: Sample) -> list[str]:
    """Return the findings that its cells list, and none where each cell is one value."""
    values = categories(as_cells([key for key in sample.row_keys if key])).values
    separator = likely_separator(values)
    return [finding.key for finding in all_findings(values, separator)] if separator else []


def likely_truth(table: Table, samples: Sequence[Sample]) -> Sample | None:
    """Return the one column that fits best. Where two fit equally well and differ, there is none."""
    fitting = [sample for sample in samples if could_be_truth(sample)]
    if any(map(is_plain_truth, fitting)):
        fitting = [sample for sample in fitting if not _is_opinion(sample)]
    if not fitting:
        return None
    highest = max(map(_rank, fitting))
    # Beside a reference that is measured or still empty, a lesser column is not the truth.
    if any((truth_claim(sample) or Claim.NONE) > max(highest[0], Claim.STATUS) for sample in samples):
        return None
    best = [sample for sample in fitting if _rank(sample) == highest]
    if len(best[0].keys) > _FEW_VALUES and len(fitting) > 1 and highest[0] < Claim.LABEL:
        return best[0] if listed_findings(best[0]) else None
    scores = [sample.column for sample in samples if SCORE_WORDS.search(sample.name)]
    if _is_death_beside_a_disease(best, fitting, scores):
        return None
    named = [sample for sample in best if any(is_named_for(score, sample.column) for score in scores)]
    if not named and _has_a_likelier_outcome(best[0], samples, scores):
        return None
    best = named or best
    # Of two spellings, words are safer than codes, which may run either way.
    first, *rivals = sorted(best, key=lambda sample: (not sample.is_pair, not sample.has_class_word))
    return first if all(is_recoding(table, rival, first) for rival in rivals) else None


def _is_death_beside_a_disease(best: Sequence[Sample], fitting: Sequence[Sample], scores: Sequence[str]) -> bool:
    """Return whether death may be only a second outcome, as no score is named for it."""
    is_death = all(_DEATH.search(each.name) and truth_claim(each) is Claim.DIAGNOSIS for each in best)
    has_rival = any(each not in best and not _DEATH.search(each.name) for each in fitting)
    return is_death and has_rival and not any(_DEATH.search(score.casefold()) for score in scores)


def _has_a_likelier_outcome(best: Sample, samples: Sequence[Sample], scores: Sequence[str]) -> bool:
    """Return whether the best may be only a patient's other condition, as `heart_disease` is beside `survived`."""
    is_for_death, claim = any(_DEATH.search(score.casefold()) for score in scores), truth_claim(best)
    if not claim:
        return is_for_death or any(map(_is_a_flag_for_a_diagnosis, samples))
    return (
        is_for_death and claim <= Claim.DIAGNOSIS and not _tells_who_lived(best) and any(map(_tells_who_lived, samples))
    )


def _tells_who_lived(sample: Sample) -> bool:
    is_named = _DEATH.search(sample.name) or SURVIVAL_WORDS.search(sample.name) or "expired" in sample.name
    return bool(is_named and len(sample.keys) == 2 and not SCORE_WORDS.search(sample.name))


def _is_a_flag_for_a_diagnosis(sample: Sample) -> bool:
    """Return whether it is such as `disease_flag`, which may be the truth or a model's alert."""
    is_named = _FLAG.search(sample.name) and claim_of(sample.name) is Claim.DIAGNOSIS
    return bool(is_named and sample.is_pair and not SCORE_WORDS.search(sample.name))


def _is_a_record_of_death(name: str) -> bool:
    """Return whether it is such as `death_flag`, which no model or test raises."""
    return bool(_DEATH.search(name)) and not CALL_WORDS.search(_FLAG.sub("", name))


def is_a_denial(value: str) -> bool:
    """Return whether it says "no something", and so is the less likely to mean diseased."""
    return bool(_DENIAL.match(value.casefold())) and not value.casefold().startswith(("有", "with "))


def truths_to_offer(samples: Sequence[Sample]) -> list[str]:
    """Return the columns that a user may mean by the truth, though none was plain enough to be taken unasked."""

    def may_be_meant(sample: Sample) -> bool:
        if is_clerical(sample.name) or SCORE_WORDS.search(sample.name) or not 2 <= len(sample.keys) <= _FEW_VALUES:
            return False
        denies_the_other = len(sample.keys) == 2 and len({_DENIAL.sub("", key) for key in sample.keys}) == 1
        is_reported = (_REPORTED.search(sample.name) or _is_a_flag_for_a_diagnosis(sample)) and (
            denies_the_other or sample.is_pair
        )
        return bool(could_be_truth(sample) or is_reader(sample.name) or is_reported)

    offered = sorted(filter(may_be_meant, samples), key=_rank, reverse=True)
    if any(_DEATH.search(each.name) and SCORE_WORDS.search(each.name) for each in samples):
        offered.sort(key=_tells_who_lived, reverse=True)
    return [sample.column for sample in offered]


def _rank(sample: Sample) -> tuple[Claim, bool, bool]:
    """Return its claim, whether it is a consensus, and whether its values are two classes, doubts aside."""
    two_classes = sample.is_pair or _is_pair_with_doubts(sample) or (len(sample.keys) <= 4 and sample.has_class_word)
    return truth_claim(sample) or Claim.NONE, bool(CONSENSUS_WORDS.search(sample.name)), two_classes


def _is_opinion(sample: Sample) -> bool:
    claim = truth_claim(sample)
    by_a_person = is_reader(sample.name) or (ADJUDICATOR_WORDS.search(sample.name) and not claim)
    return bool(by_a_person) and claim is not Claim.REFERENCE


def _is_where_it_was_found(name: str) -> bool:
    """Return whether a name such as `slide_label` is a truth, which `family_disease_history` is not."""
    return not re.search(r"histor|\bhx\b|prior|previous|family|smok|site|report|note|病史|家族|部位|[報报]告", name)


def _is_measured(sample: Sample) -> bool:
    fractions = int((sample.numbers % 1 != 0).sum())
    return 2 * fractions > len(sample.numbers) or (len(sample.numbers) > _FEW_VALUES and not listed_findings(sample))


def _is_pair_with_doubts(sample: Sample) -> bool:
    """Return whether it holds 1 and 0, and in a few rows something else."""
    others = sum(key not in ("", "0", "1") for key in sample.row_keys)
    return {"0", "1"} <= sample.keys and 5 * others <= len(sample.row_keys)
