# For conda users, from the root of a clone:
#   conda env create -f environment.yml && conda activate sapsim
name: sapsim
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11
  - beautifulsoup4>=4.13
  - click>=8.2
  - filelock>=4.0
  - flask>=3.1
  - gymnasium>=1.2
  - highspy>=1.10
  - jinja2>=3.1.2
  - matplotlib-base>=3.10.5
  - msgspec>=0.19
  - llvmlite>=0.50,<0.51
  - numba>=0.68,<0.69
  - numpy>=2.4.5
  - pebble>=5.2
  - platformdirs>=4.3
  - pillow>=10.1
  - polars>=1.30
  - pyarrow>=18
  - pygments>=2.17
  - pyyaml>=6.0.3
  - scipy>=1.16
  - tabulate>=0.9
  - waitress>=3.0.1
  - zstandard>=0.23
  - pip
  - pip:
      # sapsim itself, and with it Snakemake and its SLURM plugin, which conda-forge lacks.
      - --editable .[test]
