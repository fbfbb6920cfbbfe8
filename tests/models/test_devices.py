import subprocess
import sys

WITH_A_GPU_BUT_NO_CUBLAS = """
import sys, ctranslate2
from cefr_simp.cli import main
from cefr_simp.models import devices
ctranslate2.get_cuda_device_count = lambda: 1
devices._CUBLAS = "lib/libmissing.so"
sys.exit(main(["check", "Du erhåller ett brev.", "Du får ett brev."]))
"""


def test_a_gpu_without_cublas_gives_a_result_and_the_command_that_adds_it():
    ran = subprocess.run(
        [sys.executable, "-c", WITH_A_GPU_BUT_NO_CUBLAS], capture_output=True, encoding="utf-8"
    )
    assert ran.returncode == 0, ran.stderr
    assert ran.stderr.count('pip install "nvidia-cublas-cu12"') == 1
