format: 1
topics:
  homicidio: {label: Homicídio, strong: [homicídio, assassin*, feminicídio, morto|morta a tiro|facada]}
  drogas: {label: Drogas, strong: [tráfico, maconha, cocaína, crack, droga]}
  roubo_furto: {label: Roubo e furto, strong: [roub*, furt*, assalt*]}
  armas: {label: Armas, strong: [arma de fogo, revólver, pistola, fuzil]}
  violencia_mulher: {label: Violência contra a mulher, strong: [feminicídio, violência doméstica]}
  crime_sexual: {label: Crime sexual, strong: [estupr*, abuso sexual]}
  crime_organizado: {label: Crime organizado, strong: [facção, crime organizado]}
  sistema_prisional: {label: Sistema prisional, strong: [presídio, penitenciária]}
  acao_policial: {label: Ação policial, strong: [operação policial, confronto]}
  transito: {label: Trânsito, strong: [acidente, colisão, atropel*]}
  incendio_desastre: {label: Incêndio e desastre, strong: [incêndio, enchente]}
  golpe_fraude: {label: Golpe e fraude, strong: [golpe, estelionat*]}
  corrupcao: {label: Corrupção, strong: [corrupção, propina]}
  contrabando: {label: Contrabando, strong: [contraband*]}
  desaparecimento: {label: Desaparecimento, strong: [desaparec*]}
  protesto: {label: Protesto, strong: [protesto, manifestante]}
