#nullable disable
using System;
using System.IO;
using System.Linq;
using Rulesmith.Unity;
using UnityEditor;
using UnityEditor.Build;
using UnityEngine;

const string Chest = "Assets/Loot/chest.rules", Words = "Assets/Loot/words.rules";
Directory.CreateDirectory("Assets/Loot");
File.WriteAllText(Chest, "<chest> ::= <word>");
File.WriteAllText(Words, "\n<word> ::= <wrod>");
AssetDatabase.ImportAsset(Chest, default);
AssetDatabase.ImportAsset(Words, default);
Check(Debug.Console.Single().Contains("words.rules(2,13): error undefined-name"), "a mistake is reported once, at its place");
Check(AssetDatabase.Imported[Chest].Dependencies.Contains(Words), "a broken pack depends on its other files");
Check(!Builds(), "broken rules stop a build");

File.WriteAllText(Words, "<word> ::= \"one\"");
Check(Builds(), "a build imports afresh");
Check(AssetDatabase.Imported[Chest].Dependencies.SequenceEqual(new[] { Words }), "a pack depends on its other files");
var asset = AssetDatabase.LoadAssetAtPath<PackAsset>(Chest);
File.WriteAllText(Words, "<word> ::= \"two\"");
Check(Text() == "one", "outside play mode the rules are the imported ones");

#if UNITY_EDITOR
var reloads = 0;
Application.isPlaying = true;
asset.Reloaded += () => reloads++;
Check(Text() == "two", "play mode reads the files");
Debug.Console.Clear();
Save("<word> ::= <");
Check(Text() == "two" && reloads == 0 && Debug.Console.Single().Contains("syntax"), "a broken save is reported once, and changes nothing");
Save("<word> ::= \"three\"");
Check(Text() == "three" && reloads == 1, "a good save is announced once");
Application.isPlaying = false;
EditorApplication.update();
Check(EditorApplication.update == null, "following ends with play mode");

static void Save(string rules)
{
    File.WriteAllText(Words, rules);
    for (var second = 0; second < 3; second++)
    {
        EditorApplication.timeSinceStartup++;
        EditorApplication.update();
    }
}
#endif

const string Compiled = "Assets/drop.rulespack";
var bytes = File.ReadAllBytes("features.compiled");
File.WriteAllBytes(Compiled, bytes.SkipLast(1).ToArray());
AssetDatabase.ImportAsset(Compiled, default);
Check(Debug.Console.Last().Contains("cut short"), "a damaged compiled pack is reported with its cause");
Check(!Builds(), "a damaged compiled pack stops a build");
File.WriteAllBytes(Compiled, bytes);
Check(Builds(), "a whole compiled pack builds");
Check(AssetDatabase.LoadAssetAtPath<PackAsset>(Compiled).Pack.Generator().Describe("tooltip", "", 0) == "hello stranger", "a compiled pack describes");

string Text() => asset.Pack.Generator().Text("", 0);

static bool Builds()
{
    try { new BuildCheck().OnPreprocessBuild(null); } catch (BuildFailedException) { return false; }
    return true;
}

static void Check(bool isSo, string claim)
{
    if (!isSo) throw new InvalidOperationException($"not so: {claim}\n{string.Join("\n", Debug.Console)}");
}
