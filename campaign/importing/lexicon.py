"""The words that sheets are written with. To teach the readers a new one, add it here."""

from itertools import product

from campaign.importing.cells import key, vocabulary
from combat.engine import traits


def keys(words: str) -> frozenset[str]:
    return frozenset(key(word) for word in words.split(","))


def _either_way(qualifiers: str, nouns: str) -> str:
    """ "Max blood" and "blood max"."""
    return ",".join(f"{a} {b},{b} {a}" for a, b in product(qualifiers.split(","), nouns.split(",")))


MOST = "max,maximum,total,full,permanent,perm,size,rating,capacity,main"
NOW = "current,currently,temp,temporary,left,remaining,now"
BLOOD = "blood,blood pool,blood points,bp,vitae"
A_TURN = "per turn,per round,/turn,/round,a turn"
SHORT_TRAITS = {
    "strength": "str", "dexterity": "dex", "stamina": "sta,stam,stm",
    "charisma": "cha,chr,char", "manipulation": "man,manip", "appearance": "app",
    "perception": "per,perc", "intelligence": "int,intel", "wits": "wit",
    "alertness": "alert", "athletics": "ath,athl,athletic", "brawl": "brawling", "firearms": "firearm,guns",
    "ride": "riding", "crafts": "craft", "computer": "computers", "drive": "driving",
    "celerity": "cel", "fortitude": "fort", "potence": "pot", "obfuscate": "obf,obfuscation",
    "dominate": "dom,domination", "auspex": "aus", "presence": "pres", "thaumaturgy": "thaum",
    "obtenebration": "obten,obt", "vicissitude": "viciss,vicis", "dementation": "demen,dement",
    "chimerstry": "chim", "necromancy": "necro", "serpentis": "serp", "protean": "prot",
    "intimidation": "intim", "subterfuge": "subt", "investigation": "invest", "academics": "acad",
    "path_of_blood": "the path of blood,rego vitae",
    "lure_of_flames": "the lure of flames,lure of flame,lure of the flames,creo ignem",
    "movement_of_the_mind": "the movement of the mind,movement of mind,rego motus",
    "conscience": "conviction,conscience/conviction",
    "self_control": "instinct,instincts,self-control/instinct,self-control/instincts",
    "humanity": "morality,path,road,humanity/path,humanity/road,path rating,road rating,path value,"
    "road value,humanity value,path of humanity,road of humanity",
}  # fmt: skip
TRAIT_WORDS = vocabulary(dict.fromkeys(traits.TRAITS, "") | SHORT_TRAITS)
ATTRIBUTE_GROUPS = {
    "physical": traits.ATTRIBUTES[:3],
    "social": traits.ATTRIBUTES[3:6],
    "mental": traits.ATTRIBUTES[6:],
}
FIGURES = {
    "generation": (3, 16),
    "blood": (0, 100),
    "blood_pool": (0, 100),
    "blood_per_round": (0, 100),
    "trait_maximum": (0, traits.MOST_DOTS),
    "willpower": (0, traits.MOST_WILLPOWER),
    "willpower_rating": (0, traits.MOST_WILLPOWER),
}
FIELD_WORDS = vocabulary(
    {
        "name": "character name,npc name,full name",
        "kind": "type,creature,species,race,splat,creature type",
        "clan": "bloodline,clan/bloodline",
        "role": "",
        "plural": "",
        "pronoun": "pronouns",
        "shown_name": "alias,known as",
        "notes": "note,remarks,comment,comments,secret,secrets,spoiler,spoilers,private,"
        + _either_way(
            "st,gm,storyteller,storyteller's,secret,private", "notes,note,only,eyes only,secrets,info"
        ),
        "details": "",
        "generation": "gen",
        "blood": "bp,blood points,vitae," + _either_way(NOW, BLOOD),
        "blood_pool": _either_way(MOST, BLOOD) + ",blood pool/turn,blood pool/per turn,"
        "blood pool/max per turn,blood pool/max,blood pool/blood per turn,blood pool/points per turn,"
        "blood pool/per round,blood pool/max per round,blood pool/rate",
        "blood_per_round": "per turn,per round,"
        + _either_way(
            A_TURN,
            "blood,bp,vitae,points,blood points,max,maximum,max blood,maximum blood,max bp,spend,blood spent,"
            "max blood points,maximum blood points,max spend,blood limit",
        ),
        "trait_maximum": _either_way("max,maximum,limit,cap", "trait,traits,trait rating"),
        "willpower": "willpower points," + _either_way(NOW, "willpower,wp"),
        "willpower_rating": "wp,will," + _either_way(MOST, "willpower,wp"),
        "track": "wounds",
        "health_track": "health,health levels,health track,health boxes",
        "conditions": "",
        "specialties": "specialty,specialities,speciality",
        "weapon": "weapons,in hand,wields,armed with",
        "armor": "armour,wears",
        "shield": "",
        "gear": "equipment,items,possessions,inventory,weapons and armor,weapons & armor,kit",
        "carried": "carries",
    }
) | {"willpower": "willpower_rating"}  # on a sheet, the bare word is the rating
RATED_WORDS = TRAIT_WORDS | {word: meaning for word, meaning in FIELD_WORDS.items() if meaning in FIGURES}
CHOICES = {
    "kind": vocabulary(
        {"vampire": "vamp,kindred,cainite", "ghoul": "revenant", "mortal": "human,kine", "animal": ""}
    ),
    "role": vocabulary({"player": "pc,player character", "npc": "", "template": "npc template"}),
    "pronoun": vocabulary({"he": "he/him", "she": "she/her", "they": "they/them", "it": "it/its"}),
    "dodges": vocabulary(dict.fromkeys(("ask", "never", "split", "always"), "")),
    "side": vocabulary(dict.fromkeys(("coterie", "foes", "others"), "")),
}

# Headings over ratings, by what they change in the reading of those.
SECTIONS = vocabulary(
    {
        "attributes": "physical,social,mental,stats,traits",
        "abilities": "talents,skills,knowledges,knowledge,virtues,pools",
        "disciplines": "discipline,powers,discs",
        "paths": "thaumaturgical paths,thaumaturgy paths,necromantic paths,necromancy paths,primary path",
        "backgrounds": "advantages",
        "dice pools": "dice pool,combat pools,attack pools,combat dice pools",
        "points spent": "freebies,freebie points,freebies spent,xp spent,experience spent,xp log",
        "morality": "path of enlightenment",
    }
)
# Labels of a printed sheet that no fight needs. Prose runs to the end of its line, and the rest to a comma.
PROSE = keys(
    "image,history,background,biography,bio,roleplaying hints,roleplaying notes,quote,personality,tactics,"
    "merits,flaws,merits and flaws,merits/flaws,merit,flaw,rituals,derangement,derangements,weakness,"
    "clan weakness,languages,goals,destiny,attacks,attack,description,desc,physical description,backstory,"
    "merits & flaws,clan curse,curse,bane,roleplaying,roleplay notes,motivation,prelude,blood bonds,vinculum,"
    "special abilities,combination disciplines,combo disciplines"
)
ASIDES = PROSE | keys(
    "sire,childer,sect,nature,demeanor,demeanour,nature/demeanor,concept,embrace,embraced,apparent age,age,"
    "player,player name,chronicle,haven,title,occupation,sex,gender,height,weight,hair,eyes,born,"
    "soak,initiative,experience,xp,tags,aliases,domitor,regnant,coterie,pack,aura,bearing,"
    "nationality,ethnicity,residence,position,rank,affiliation,faction,true age,actual age,"
    "date of birth,lineage"
)
# What follows these is about someone else: "Sire: Tullia, 7th generation".
OTHER_PEOPLE = keys("sire,childer,domitor,regnant,coterie,pack")
# A line that ends in one of these is a heading, and no name: "Key Traits".
HEADING_ENDS = keys(
    "traits,attributes,abilities,disciplines,stats,statistics,pools,skills,talents,knowledges,backgrounds,"
    "virtues,paths,rituals,npcs,characters,advantages,notes,info,information,details,points,levels"
)
# So is a line of these alone.
HEADING_WORDS = (
    HEADING_ENDS
    | {*SECTIONS, *ASIDES}
    | keys(
        "and,the,of,key,main,core,base,basic,basics,general,other,others,misc,miscellaneous,primary,secondary,"
        "tertiary,combat,character,sheet,stat,block,statblock,trait,attribute,ability,skill,talent,rating,value,"
        "dots,score,level,description,appearance,overview,summary,profile,equipment,gear,weapons,weapon,armor,"
        "armour,possessions,inventory,items,health,humanity,path,road,willpower,blood,pool,specialties,special,"
        "name,damage,type,diff,difficulty,range,rate,clip,conceal,dice,effect,cost,"
        "specialty,foes,enemies,allies,antagonists,cast,freebies,freebie,spent,vitals,offense,defense,mechanics,"
        "fighting,game,vital,quick,full,current,starting,rules,final,total,important,notable,relevant,clan"
    )
)
# Words of a label that only sorts the ratings after it.
SORTING = keys(
    "in,out,non,additional,extra,known,learned,also,common,trained,major,minor,best,good,at,average,poor,weak,"
    "strong,favored,supernatural,vampiric,innate,natural,ranged,close,magic,sorcery,misc,derived,"
    "resources,morality,or"
)
FILLERS = keys("a,an,the,of,clan,and,with")
DESCRIPTIONS = keys("male,female,camarilla,sabbat,anarch,independent")
ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii")
BACKGROUNDS = keys(
    "allies,ally,alternate identity,contacts,domain,fame,herd,influence,mentor,resources,retainers,retainer,"
    "status,clan prestige,black hand membership,rituals,haven"
)
# Paths of Enlightenment stand in for Humanity, as every Road does. Other paths are sorcery.
ENLIGHTENMENT = keys(
    "caine,cathari,the feral heart,honorable accord,honourable accord,lilith,metamorphosis,night,paradox,"
    "power and the inner voice,typhon,the bones,bones,death and the soul,evil revelations,harmony,the beast"
)
CLANS = {
    key(name): name
    for name in (
        "Assamite", "Baali", "Banu Haqim", "Brujah", "Caitiff", "Cappadocian", "Daughters of Cacophony",
        "Followers of Set", "Follower of Set", "Gangrel", "Gargoyle", "Giovanni", "Kiasyd", "Lasombra",
        "Malkavian", "Nagaraja", "Nosferatu", "Pander", "Ravnos", "Salubri", "Samedi", "Setite", "Toreador",
        "Tremere", "True Brujah", "Tzimisce", "Ventrue",
    )
}  # fmt: skip
VAMPIRE_WORDS = keys("neonate,ancilla,elder,methuselah,fledgling,antitribu,primogen")
NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
# As a list of paths shortens them: "Paths: Blood 3, Flames 2".
SHORT_PATHS = vocabulary(
    {"path_of_blood": "blood", "lure_of_flames": "flames,flame", "movement_of_the_mind": "movement"}
)
ANIMALS = keys(
    "wolf,dog,hound,mastiff,horse,warhorse,lion,tiger,bear,boar,bull,elephant,panther,rat,bat,cat,"
    "alligator,crocodile,leopard,hyena,gorilla,ape,camel,mule,shark"
)
NOT_YET = keys("wishlist,wish,wants,wanted,next,planned,future,buy,goals")
# A label with one of these is over someone else's ratings, or ones that the character does not have now.
NOT_ITS_OWN = (
    ANIMALS
    | NOT_YET
    | keys(
        "ghoul,ghouls,mortal,animal,retainer,retainers,servant,servants,minion,minions,bodyguard,bodyguards,"
        "companion,companions,ally,allies,enemy,enemies,foes,rival,mentor,sire,childe,childer,domitor,mount,"
        "steed,pet,pets,familiar,horses,dogs,hounds,wolves,former,formerly,previous,form,frenzy"
    )
)
OTHER_CREATURES = keys("werewolf,garou,lupine,mage,wraith,changeling,demon,mummy,spirit")
# Ratings that only those have.
OTHER_CREATURES_TRAITS = {"gnosis": "werewolf", "arete": "mage", "glamour": "changeling", "pathos": "wraith"}
ORDINALS = (
    "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth", "eleventh", "twelfth",
    "thirteenth", "fourteenth", "fifteenth", "sixteenth",
)  # fmt: skip
# The commonest traits in the languages that the game is most played in.
NOT_ENGLISH = keys(
    "fuerza,destreza,resistencia,força,vigor,carisma,force,dextérité,vigueur,charisme,forza,destrezza,"
    "costituzione,körperkraft,stärke,geschick,geschicklichkeit,widerstandsfähigkeit,ausdauer,kracht,"
    "behendigheid,styrka,smidighet,uthållighet,siła,zręczność,wytrzymałość,сила,ловкость,выносливость,"
    "síla,obratnost,výdrž,voima,ketteryys,kestävyys,ügyesség,állóképesség,styrke,udholdenhed,utholdenhet,"
    "bagarre,célérité,volonté,pelea,celeridad,voluntad,briga,rapidez,vontade,rissa,velocità,volontà,"
    "handgemenge,nahkampf,willenskraft"
)
