"""Finding and starting the Java that KoNLPy's taggers need."""

import os
import sys
from importlib.util import find_spec
from pathlib import Path


def konlpy_available() -> bool:
    """Whether KoNLPy and a Java runtime are both installed. Starts nothing."""
    return find_spec("konlpy") is not None and _find_java() is not None


def start_java(tagger: str) -> None:
    """Start the JVM for KoNLPy, or say what to do instead."""
    java = _find_java() if find_spec("konlpy") else None
    if java is None:
        raise OSError(
            f"The {tagger} tagger needs KoNLPy and Java, and "
            f"{'Java' if find_spec('konlpy') else 'KoNLPy'} was not found. Either install a JDK "
            "and sentweight's konlpy extra (environment.yml brings both; JAVA_HOME points to "
            'another JDK), or use tagger="mecab", which needs no Java.'
        )
    import jpype
    import konlpy

    if not jpype.isJVMStarted():
        jars = Path(konlpy.__file__).parent / "java"
        jpype.startJVM(
            java,
            "-Dfile.encoding=UTF8",
            "-Xmx1500m",
            "-XX:+UseParallelGC",
            "-Xrs",  # leave signals to Python: JPype crashes on the SIGTERM that ends a kernel
            # Recent JDKs warn without the second option, and old ones do not know it.
            "-XX:+IgnoreUnrecognizedVMOptions",
            "--enable-native-access=ALL-UNNAMED",
            classpath=[str(jars), str(jars / "bin"), str(jars / "*")],
            convertStrings=True,
            ignoreUnrecognized=True,
            interrupt=False,
        )


def _find_java() -> str | None:
    if find_spec("jpype") is None:
        return None
    import jpype

    # JPype overlooks a conda environment's JDK unless the environment is activated.
    if not os.environ.get("JAVA_HOME"):
        for library in Path(sys.prefix).glob("lib/jvm/lib/server/libjvm.*"):
            return str(library)
    try:
        return str(jpype.getDefaultJVMPath())
    except (jpype.JVMNotFoundException, jpype.JVMNotSupportedException, OSError):
        return None
