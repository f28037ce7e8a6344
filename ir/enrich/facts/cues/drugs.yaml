# Units, with their weight in `kg`; then the drugs, one cue for all the names of each.
cues:
  kilograms:
    pattern: \d*(?P<unit>kgs?|(qu|k)ilos?|(qu|k)ilogramas?)
    kg: 1
    yes: [18 quilos, 40kg]
    no: [seis quilômetros]
  grams:
    pattern: \d*(?P<unit>gramas?|grs?|g)
    kg: 0.001
    yes: [150 gramas, 35g]
    no: [o gramado]
  tonnes:
    pattern: \d*(?P<unit>toneladas?|ton|t(?!-))
    kg: 1000
    yes: ["1,1 tonelada", 2t]
    no: [um tonel, um T-Cross]
  marijuana:
    pattern: maconha|erva(?![- ]mate)|cannabis|mari[hj]uana|verdinha|prensado|beck
    yes: [maconha]
    no: [erva-mate]
  skunk:
    pattern: skunk|skank|supermaconha|capulho
    yes: [skunk]
    no: [skate]
  hashish:
    pattern: haxixe|dry|ice
    yes: [haxixe]
    no: [maxixe]
  cocaine:
    pattern: cocaina|cloridrato|branquinha|coca(?![- ]cola)|po(?! de )
    yes: [cocaína, 40kg de pó]
    no: [pó de café]
  coca_paste:
    pattern: pasta[- ]base|(?<=\bde )pasta(?! de )
    yes: [pasta-base]
    no: [pasta de dente]
  crack:
    pattern: crack|oxi|(?<=\bpo e )pedra|(?<=\bde )pedra(?! [a-z]{4})
    yes: [crack, pó e pedra]
    no: [Pedra Branca]
  synthetic:
    pattern: ecstasy|mdma|md|metanfetaminas?|anfetaminas?|heroina|lsd|cetamina|k9|(substancia|droga)s? sinteticas?
    yes: [MDMA]
    no: [remédio]
  drug:
    pattern: drogas?|entorpecentes?|narcoticos?|bagulho|ilicitos
    yes: [drogas]
    no: [drogaria]
