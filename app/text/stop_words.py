"""Function words, as forms. A word that is also a common noun or verb (`yüz`, `can`) is not listed."""

_LISTS = {
    "tr": """
        acaba ama ancak bana bazı ben beni benim bile bir biz bize bizim bu buna bunda bundan bunlar bunu
        bunun çok çünkü da daha de değil diye en fakat gibi hangi hangisi hangisidir hem hep her hiç için
        ile ise kaç kaçtır kadar kez ki kim kimdir kime kimin kimler mı mi mu mü mıdır midir mudur müdür
        nasıl ne nedir neler nelerdir nerede nerededir nereden neresidir nereye neyi niçin niye o olan
        olarak ona ondan onlar onu onun sen siz şey şu şuna şunu ve veya ya yani
    """,
    "en": """
        a about an and any are as at be been but by did do does for from had has have he her his how i if
        in into is it its not of on or she so such than that the their them then there these they this
        those to was we were what when where which whom whose why with would you
    """,
    "de": """
        aber als am an auch auf aus bei bis das dass dem den der des die doch durch ein eine einem einen
        einer eines er es für hat hatte ich im in ist mit nach nicht oder sich sie sind über um und vom
        von vor wann war waren warum was welche welchem welchen welcher welches wer werden wie wird wo
        wurde wurden zu zum zur
    """,
    "fi": """
        ei että he hän ja joka jos kanssa kuin kuinka kuka kun me mikä miksi millainen milloin minkä minä
        missä mistä miten mitä mutta myös ne niin olla oli olivat on ovat se sekä sen sinä tai te tämä vai
    """,
    "cs": """
        a aby ale ani by byl byla bylo co do i jak jako je jeho její jsou k kde kdo kdy když která které
        který na nebo o od po pro proč s se si ta tak ten to u v ve z za ze že
    """,
    "fr": """
        à au aux avec ce ces cette dans de des du elle en est et il ils la le les leur mais ne ou où par
        pas pour que quel quelle qui sa se ses sont sur un une
    """,
}

STOP_WORDS = {code: frozenset(words.split()) for code, words in _LISTS.items()}
