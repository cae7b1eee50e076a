from sapsim.cli import main

main(prog_name="sapsim")
