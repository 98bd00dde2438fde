/** Meanings that exclude one another. Each is a key of a list of synonyms, or an English word. */
export const OPPOSITES: readonly (readonly string[])[] = [
  ["high", "low"],
  ["upper", "low"],
  ["upper", "inferior"],
  ["superior", "inferior"],
  ["before", "after"],
  ["within", "after"],
  ["early", "late"],
  ["fast", "slow"],
  ["better", "worse"],
  ["longer", "shorter"],
  ["larger", "smaller"],
  ["wide", "narrow"],
  ["strong", "weak"],
  ["thick", "thin"],
  ["deep", "superficial"],
  ["internal", "external"],
  ["ascending", "descending"],
  ["morning", "evening", "night"],
  ["left", "right", "bilateral"],
  ["anterior", "posterior"],
  ["proximal", "distal"],
  ["medial", "lateral"],
  ["systolic", "diastolic"],
  ["acute", "chronic"],
  ["mild", "moderate", "severe"],
  ["benign", "malignant"],
  ["primary", "secondary"],
  ["first", "second", "third"],
  ["urgent", "routine"],
  ["admit", "discharge"],
  ["oral", "intravenous", "intramuscular", "subcutaneous", "topical"],
  ["male", "female"],
  ["infant", "adult"],
  ["child", "adult"],
  ["kidney", "liver", "heart", "lung", "brain", "stomach", "bowel", "spleen", "pancreas"],
  ["head", "neck", "chest", "abdomen", "arm", "leg", "eye", "ear"],
  ["urine", "stool"],
  ["sodium", "potassium", "calcium", "magnesium", "glucose"],
  ["haemoglobin", "platelet", "leukocyte", "erythrocyte"],
  ["xray", "ct", "mri", "ultrasound", "ecg", "eeg"],
];

/** Generic verbs that exclude one another only as orders, at the start of a text. */
export const OPPOSITE_ORDERS: readonly (readonly string[])[] = [
  ["start", "continue"],
  ["start", "measure"],
  ["give", "measure"],
];

/** Words whose two sides cannot be exchanged. */
export const RELATIONS: readonly RegExp[] = [
  /\b(?:before|prior to|then|followed by)\b|然后|再/i,
  /\bafter\b/i,
  /\bto\b(?<=\b(?:from|switch|change|convert)\w* .{1,60}to)|[改换转][为成用]/i,
  /\b(?:(?:more|greater|higher|larger|longer|better) than|outweighs?|exceeds?)\b|[大高多优]于/i,
  /\b(?:less|lower|smaller|shorter|worse) than\b|[小低少]于/i,
  /\b(?:rather than|instead of)\b|而非|而不是/i,
];

export const AND = /\band\b|并且|[和且与及并]/;
export const OR = /\bor\b|或者?/;
