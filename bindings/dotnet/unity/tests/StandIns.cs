// Just enough of Unity's documented API for the package to compile and run. This shows that our own logic holds
// together, and not that Unity behaves like this.
#nullable disable
using System;
using System.Collections.Generic;
using System.Linq;

namespace UnityEngine
{
    public class Object { }
    public class MonoBehaviour : Object { }
    public class ScriptableObject : Object
    {
        public static T CreateInstance<T>() where T : ScriptableObject => Activator.CreateInstance<T>();
    }
    public sealed class SerializeField : Attribute { }
    public sealed class HideInInspector : Attribute { }
    public static class Application
    {
        public static bool isPlaying { get; set; }
    }
    public static class Debug
    {
        public static readonly List<string> Console = new List<string>();
        public static void Log(object message) => Console.Add(message.ToString());
        public static void LogError(object message, Object context) => Log(message);
    }
}

namespace UnityEditor
{
    public enum ImportAssetOptions { ForceUpdate }
    public static class EditorApplication
    {
        public delegate void CallbackFunction();
        public static CallbackFunction update;
        public static double timeSinceStartup { get; set; }
    }
    public static class AssetDatabase
    {
        public static readonly Dictionary<string, AssetImporters.AssetImportContext> Imported = new Dictionary<string, AssetImporters.AssetImportContext>();
        public static string GetAssetPath(UnityEngine.Object asset) => Imported.First(entry => entry.Value.mainObject == asset).Key;
        public static string[] FindAssets(string filter) => Imported.Keys.ToArray();
        public static string GUIDToAssetPath(string guid) => guid;
        public static T LoadAssetAtPath<T>(string path) where T : UnityEngine.Object => (T)Imported[path].mainObject;
        public static void ImportAsset(string path, ImportAssetOptions options) =>
            ImporterOf(path).OnImportAsset(Imported[path] = new AssetImporters.AssetImportContext { assetPath = path });
        private static AssetImporters.ScriptedImporter ImporterOf(string path)
        {
            if (path.EndsWith(".rulespack", StringComparison.Ordinal)) return new Rulesmith.Unity.CompiledImporter();
            return new Rulesmith.Unity.RulesImporter();
        }
    }
}

namespace UnityEditor.AssetImporters
{
    public sealed class ScriptedImporterAttribute : Attribute
    {
        public ScriptedImporterAttribute(int version, string ext) { }
    }
    public abstract class ScriptedImporter
    {
        public abstract void OnImportAsset(AssetImportContext ctx);
    }
    public sealed class AssetImportContext
    {
        public readonly List<string> Dependencies = new List<string>();
        public string assetPath { get; set; }
        public UnityEngine.Object mainObject { get; private set; }
        public void AddObjectToAsset(string identifier, UnityEngine.Object obj) { }
        public void SetMainObject(UnityEngine.Object obj) => mainObject = obj;
        public void DependsOnSourceAsset(string path) => Dependencies.Add(path);
        public void LogImportError(string msg, UnityEngine.Object obj = null) => UnityEngine.Debug.Log(msg);
        public void LogImportWarning(string msg, UnityEngine.Object obj = null) => UnityEngine.Debug.Log(msg);
    }
}

namespace UnityEditor.Build
{
    public sealed class BuildFailedException : Exception
    {
        public BuildFailedException(string message) : base(message) { }
    }
    public interface IPreprocessBuildWithReport
    {
        int callbackOrder { get; }
        void OnPreprocessBuild(Reporting.BuildReport report);
    }
}

namespace UnityEditor.Build.Reporting
{
    public sealed class BuildReport { }
}
