"""What a column's name says about its role, in English and in Traditional and Simplified Chinese.

The patterns are for names as `name_words` gives them.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum

from medeval_gui.tables.cells.spelling import fold
from medeval_gui.tables.table import OF_THE_STACK


def name_words(name: str) -> str:
    """Return it in lower case with spaces between its words: `ai score` for `aiScore` and `AI_score`."""
    return re.sub(r"_|(?<=[a-z])(?=[^\x00-\x7f])", " ", fold(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)))


def name_parts(name: str) -> list[str]:
    """Return its words and numbers. Chinese has no spaces, so each of its characters is one."""
    return re.findall(r"[a-z]+|\d+|[^\W_]", name)


def is_named_for(column: str, finding: str) -> bool:
    """Return whether it is, as prob_Effusion is for Effusion."""
    return bool(re.search(rf"(?<![a-z]){re.escape(name_words(finding))}(?![a-z])", name_words(column)))


@dataclass(frozen=True)
class Words:
    """A pattern that is compiled only when it is used, as a command that names its columns needs none of these."""

    pattern: str

    def search(self, name: str) -> re.Match[str] | None:
        return re.search(self.pattern, name)

    def fullmatch(self, name: str) -> re.Match[str] | None:
        return re.fullmatch(self.pattern, name)

    def finditer(self, name: str) -> Iterator[re.Match[str]]:
        return re.finditer(self.pattern, name)

    def sub(self, other: str, name: str) -> str:
        return re.sub(self.pattern, other, name)


def any_of(whole: str, anywhere: str) -> Words:
    """Return a pattern for these whole words, and for those that may be part of one. Spaces part the choices."""
    return Words(rf"(?<![a-z])(?:{'|'.join(whole.split())})(?![a-z])|{'|'.join(anywhere.split())}")


class Claim(IntEnum):
    """How plainly a name says that its column is the truth."""

    NONE = 0
    STATUS = 1
    DIAGNOSIS = 2
    LABEL = 3
    REFERENCE = 4


CONSENSUS_WORDS = any_of("consensus", "共[識识]")
_CLAIMS = {
    Claim.REFERENCE: any_of(
        "gt ref gold(en)? goldstandard consensus actual true ytrue answer.key",
        "(?:[標标][準准]|正[確确])答案 "
        "truth reference 真[實实] 真值 [實实][際际] [參参]考[標标][準准] 金[標标][準准] 共[識识]",
    ),
    Claim.LABEL: any_of(r"^y$ target final.(diagnosis|dx)", "label [標标][籤签註注] 最[終终後后][診诊][斷断]"),
    Claim.DIAGNOSIS: any_of(
        "dx class culture pcr xpert biopsy histology died dead death mortality deceased expire(?=.flag) confirmed",
        "outcome diagnos disease patholog(?!ist) "
        "[診诊][斷断] [確确][診诊] 病理 切片[結结]果 活[檢检] 培[養养] 死亡 [結结]局",
    ),
    Claim.STATUS: any_of("status", "狀態 状态"),
}
VAGUE_TRUTH_WORDS = any_of("results? findings?", "[結结]果 所[見见] [發发][現现]")
TRUTH_WORDS = Words("|".join((*(words.pattern for words in _CLAIMS.values()), "finding|[結结]果")))

SCORE_WORDS = any_of(
    r"ai p(?!\d\d) ratings? logits? softmax sigmoid yhat y.hat likelihood",
    "score(?!r) prob(?!lem|e) pred(?!nis|omin|iab) risk model output confidence "
    "分[數数] [機机概]率 [預预][測测] [風风][險险] 模型 [評评得]分 信心 置信度",
)
_MODEL_WORDS = any_of("ai logits?", "model pred prob 模型 [預预][測测] [機机概]率")
PRODUCT_WORDS = any_of(
    "cad cad[ex] cnn dnn dl ml xgb(oost)? (res|dense|efficient|u)net product vendor algorithm signal conf",
    "[產产]品 [廠厂]商 算法",
)
"""Those that name a score only where the values are graded: CAD is also a disease."""
_NAMES_A_MODEL = any_of("ai", "model 模型")
_EDITION = any_of(r"[a-f] old new v(ersion)?.?\d+", "[新舊旧]版? [甲乙丙丁]")
CALL_WORDS = any_of("test rapid screen(ing)? calls? read flag(ged)? alert", "快[篩筛] [篩筛][檢查] 警示")
READER_WORDS = any_of(
    r"dr rad r(?=\d) obs read(?=.?\d) raters? scorers? graders? experts? reviewers? residents?",
    "reader observer annotator labell?er [a-z]*ologist doctor physician clinician "
    "[醫医][師师生] 判[讀读][者員员]? [讀读閱阅]片[者員员]? [專专]家 [評评]分[者員员] [觀观]察者 [標标][註注][者員员]",
)
ADJUDICATOR_WORDS = any_of(r"tie.?break(er)? referee", "adjudicat arbit(er|rat) 仲裁 裁[決决定]")
DISEASE_WORDS = any_of(
    "tb af hcc covid mass(es)?",
    "cancer malignan carcinoma melanoma tumou?r metasta tubercul pneumo effusion nodule fracture edema cardiomegaly "
    "atelecta ha?emorrhage embol stroke sepsis infarct retinopathy glaucoma "
    "癌 [惡恶]性 [腫肿]瘤 [結结]核 肺炎 [氣气]胸 [積积][液水] [結结][節节] 骨折 出血 栓塞 中[風风] [敗败]血",
)
"""A few common ones. A name without any may be a disease all the same."""

HEALTHY_WORDS = any_of(
    "benign normal negatives? neg healthy controls? no not non none absent false",
    "良性 正常 [陰阴]性 健康 [對对]照 [無无沒没非]",
)
SURVIVAL_WORDS = any_of("alive", "surviv 存活")
DISEASED_WORDS = any_of(
    "malignant abnormal positives? pos diseased? patients? cases? yes present sick cancer",
    "[惡恶]性 [異异]常 不正常 [陽阳]性 有病 病[人患例] 患[者病]",
)

_CLERICAL = any_of(
    r"ids? uid uuid mrn dob date birthday birth(date)? timestamp version(?!.?\d) threshold cutoff unnamed "
    r"(?<!\d)(?<!\d.)(year|month) radiomics?(?!.(score|model|signature|risk|prob)) "
    "wrong correct errors? glcm glrlm glszm gldm ngtdm firstorder wavelet texture "
    "(no|nr|num|number|time|at|ms|seconds|name|path|url)[.]?$ ^(no|num|number)",
    "# [編编序單单案][號号] [號号][碼码] 流水[號号] 病[歷历] 身[分份][證证] 住院[號号] 日期 生日 出生 [時时][間间]$ "
    "[檢检]查日 姓名 版本 [閾阈]值 切[點点] [紋纹]理 正[確确] [錯错][誤误]",
)
_DEMOGRAPHIC = any_of("age sex gender (fe)?male", "年[齡龄紀纪] 性[別别]")
_SETTING = any_of(
    "patients?$ pt$ pid subject participant chart case[0-9]*$ accession study exam$ image$ sample$ specimen slide "
    "record file sheet row index key idx site hospital cent(er|re) ward department country race ethnicity side "
    "left right laterality view position arm treatment modality scanner device batch block fold split train(ing)? "
    "valid(ation)? visit epoch night counts? n freq(uency)? weights? included? excluded? verified quality qc "
    "marital insurance history hx prior previous family inpatient urgent contrast report notes? comments? remarks?",
    "smok alcohol pregnan menopaus vaccin [吸抽][菸煙烟] [飲饮喝]酒 病史 家族 婚姻 [懷怀]孕 "
    "院[區区別别] [醫医]院 科[別别室] "
    "病房 [來来]源 [側侧][別别] 部位 [機机]型 [儀仪]器 [人個个次筆例][數数] 品[質质] [報报]告 [備备][註注] 住院$ 急件",
)
BODY_WORDS = any_of(
    "size diameter volume area length width height bmi x y z pixels? spacing thickness dose duration days months "
    "years dm htn diabetes hypertension",
    "大小 尺寸 直[徑径] [長长][徑径度] [體体面][積积] 身高 [體体]重 厚度 [劑剂]量 天[數数] 糖尿病 高血[壓压]",
)
"""What describes a patient or an image, and is seldom the thing under test."""


def claim_of(name: str) -> Claim:
    """Return the strongest claim to be the truth that any of its words makes."""
    return next((claim for claim, words in _CLAIMS.items() if words.search(name)), Claim.NONE)


def is_clerical(name: str) -> bool:
    """Return whether it names what is never a truth or a score, such as an id, a date, an age or an image feature."""
    return name in OF_THE_STACK or bool(_CLERICAL.search(name) or _DEMOGRAPHIC.search(name))


def is_setting(name: str) -> bool:
    """Return whether it names a circumstance of the case, such as its site or the patient's smoking."""
    return name in OF_THE_STACK or bool(_SETTING.search(name))


def is_a_models(name: str) -> bool:
    """Return whether it names what a model put out, and not just any score."""
    return bool(_MODEL_WORDS.search(name))


def are_rival_models(names: Sequence[str]) -> bool:
    """Return whether they name models of one thing, as `model 1` and `model 2` do. `prob 1` may be for a finding."""
    stems = {"".join(name_parts(_EDITION.sub(" ", name))) for name in names}
    if all(PRODUCT_WORDS.search(name) or _NAMES_A_MODEL.search(name) for name in names):
        stems = {re.sub(r"\d", "", stem) for stem in stems}
    return len(stems) == 1 and all(SCORE_WORDS.search(name) or PRODUCT_WORDS.search(name) for name in names)


def is_reader(name: str) -> bool:
    """Return whether it names a person's reading. AI判讀 is a model's."""
    return bool(READER_WORDS.search(name)) and not re.search(r"(?<![a-z])(ai|cad|model)(?![a-z])|模型", name)


def means_diseased(name: str) -> bool | None:
    """Return True for `prob_malignant`, False for `prob_benign` or `non_cancer`, and `None` where it does not say."""
    if re.search(r"(?<![a-z])(no|not|non)[ -](?!normal|benign)[a-z]|[無无沒没非](?!正常|良性)\w", name):
        return False
    diseased, healthy = DISEASED_WORDS.search(name), HEALTHY_WORDS.search(DISEASED_WORDS.sub(" ", name))
    return None if bool(diseased) == bool(healthy) else bool(diseased)


def marks_the_well(name: str) -> bool:
    """Return whether 1 in a truth so named, as in `survived` or `is_normal`, would be the healthy."""
    return means_diseased(name) is False or bool(SURVIVAL_WORDS.search(name))
