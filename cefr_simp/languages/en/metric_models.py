"""The models that score English runs unless the user names others."""

BERTSCORE = "FacebookAI/roberta-large"
PERPLEXITY = "openai-community/gpt2"
MEANINGBERT = "davebulaval/MeaningBERT"
