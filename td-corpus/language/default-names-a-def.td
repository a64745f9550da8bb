// A template argument is not visible in its own default, so the name there is the def.
class Tool;
def whisk : Tool;
def fork : Tool;
class Recipe<Tool whisk = whisk> { Tool tool = whisk; }
def Omelette : Recipe;
def Mash : Recipe<fork>;
multiclass Meal<Tool fork = fork> { def _main : Recipe<fork>; }
defm Lunch : Meal;
