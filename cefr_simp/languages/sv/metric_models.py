"""The models that score Swedish runs unless the user names others."""

BERTSCORE = "google-bert/bert-base-multilingual-cased"
PERPLEXITY = "FacebookAI/xlm-roberta-base"
# The published MeaningBERT reads English only.
MEANINGBERT = None
