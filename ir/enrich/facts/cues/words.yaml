# Lists that the patterns of every table may take in by <name>.
words:
  weekday: [segunda, terca, quarta, quinta, sexta, sabado, domingo]
